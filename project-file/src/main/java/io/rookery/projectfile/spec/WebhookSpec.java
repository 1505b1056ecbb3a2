package io.rookery.projectfile.spec;

/**
 * The address that is told when a run needs a person, and when a revision's evals fall.
 *
 * @param secret signs what is sent; may refer to a secret
 */
public record WebhookSpec(String url, String secret) {}
