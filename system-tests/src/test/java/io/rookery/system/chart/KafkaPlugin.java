package io.rookery.system.chart;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.apache.kafka.common.metrics.KafkaMetric;
import org.apache.kafka.common.metrics.MetricsReporter;

/** The class of an extension jar. Like a plug-in for signing in, it must see Kafka's classes and be found by its name. */
public final class KafkaPlugin implements MetricsReporter {

    public static final String GREETING = "The plug-in serves the group ";

    public static Path packInto(Path folder) throws IOException {
        String entry = KafkaPlugin.class.getName().replace('.', '/') + ".class";
        try (JarOutputStream jar = new JarOutputStream(
                        Files.newOutputStream(Files.createDirectories(folder).resolve("plugin.jar")));
                InputStream code = KafkaPlugin.class.getResourceAsStream("/" + entry)) {
            jar.putNextEntry(new JarEntry(entry));
            code.transferTo(jar);
        }
        return folder;
    }

    @Override
    public void configure(Map<String, ?> settings) {
        System.out.println(GREETING + settings.get("group.id"));
    }

    @Override
    public void init(List<KafkaMetric> metrics) {}

    @Override
    public void metricChange(KafkaMetric metric) {}

    @Override
    public void metricRemoval(KafkaMetric metric) {}

    @Override
    public void close() {}
}
