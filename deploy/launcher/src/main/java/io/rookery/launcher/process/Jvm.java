package io.rookery.launcher.process;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.rookery.launcher.instance.Installation;
import java.lang.management.ManagementFactory;
import java.util.List;

/** How a Java process is run. Its heap starts small and grows with the load; running out ends it, to be restarted. */
public enum Jvm {
    /** On the path of every turn: the optimising compiler, and a young generation that makes collections rare. */
    BUSY("-Xms96m", "-XX:NewSize=48m"),

    /** Seldom called, so the quick compiler's earlier start and smaller memory are worth more than top speed. */
    QUIET("-Xms48m", "-XX:TieredStopAtLevel=1");

    private static final String TRIM_INTERVAL = "TrimNativeHeapInterval";

    private final String initialHeap;
    private final String tuning;

    Jvm(String initialHeap, String tuning) {
        this.initialHeap = initialHeap;
        this.tuning = tuning;
    }

    /** The operator's options come after ours, where they win. */
    public List<String> command(int maxHeapMegabytes, List<String> operatorsOptions, List<String> arguments) {
        return Commands.join(
                List.of(
                        Installation.java(),
                        "-XX:+UseSerialGC",
                        "-XX:+ExitOnOutOfMemoryError",
                        // Otherwise loading the classes sets off several full collections.
                        "-XX:MetaspaceSize=128m",
                        // A heap grows only at a full collection, which stops every stream, so it grows by much.
                        "-XX:MinHeapFreeRatio=65",
                        "-XX:MaxHeapFreeRatio=80",
                        // The classes are the checkout's own build, and verifying them again takes a tenth of a start.
                        "-XX:+UnlockDiagnosticVMOptions",
                        "-XX:-BytecodeVerificationRemote",
                        // The JavaScript sandbox's loop is one huge method, and ten times slower if it is not compiled.
                        "-XX:-DontCompileHugeMethods",
                        initialHeap,
                        "-Xmx" + maxHeapMegabytes + "m",
                        tuning),
                Commands.join(trimming(), Commands.join(operatorsOptions, arguments)));
    }

    /** The compilers' scratch memory otherwise stays with the process. The early updates of Java 17 lack the option. */
    private static List<String> trimming() {
        try {
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).getVMOption(TRIM_INTERVAL);
            return List.of("-XX:" + TRIM_INTERVAL + "=10000");
        } catch (IllegalArgumentException unknown) {
            return List.of();
        }
    }
}
