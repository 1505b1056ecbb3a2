package io.rookery.gateway.a2a;

import io.rookery.gateway.rpc.RpcError;

/** The errors that A2A adds to JSON-RPC's. */
final class A2aErrors {
    private A2aErrors() {}

    static RpcError taskNotFound() {
        return new RpcError(-32001, "There is no such task.");
    }

    static RpcError notCancelable() {
        return new RpcError(-32002, "The task has ended.");
    }

    static RpcError noPushNotifications() {
        return new RpcError(-32003, "Push notifications are not offered. Stream the task, or poll it.");
    }

    static RpcError unsupported(String reason) {
        return new RpcError(-32004, reason);
    }

    static RpcError unsupportedContent() {
        return new RpcError(-32005, "A message may hold text parts, or one data part.");
    }

    static RpcError unsupportedVersion() {
        return new RpcError(-32009, "Only A2A 1.0 is spoken here. Send A2A-Version: 1.0.");
    }
}
