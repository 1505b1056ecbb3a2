package io.rookery.kit.settings;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** Adds the operator's certificate authorities to those that Java trusts, for every client in the process. */
@Singleton
class CaBundle {

    private static final String SETTING = "ROOKERY_CA_BUNDLE";

    /** This event comes before any client is made, and before the configuration can be read. */
    void install(@Observes @Initialized(ApplicationScoped.class) Object event)
            throws IOException, GeneralSecurityException {
        String bundle = System.getenv(SETTING);
        if (bundle == null || bundle.isEmpty()) {
            return;
        }
        KeyStore trusted = KeyStore.getInstance("JKS");
        trusted.load(null, null);
        for (Certificate authority :
                Stream.concat(javasOwn(), read(Path.of(bundle)).stream()).toList()) {
            trusted.setCertificateEntry("authority-" + trusted.size(), authority);
        }
        Path file = Files.createTempFile("trusted", ".jks");
        file.toFile().deleteOnExit();
        try (OutputStream content = Files.newOutputStream(file)) {
            trusted.store(content, new char[0]);
        }
        System.setProperty("javax.net.ssl.trustStore", file.toString());
        System.setProperty("javax.net.ssl.trustStoreType", "JKS");
        System.clearProperty("javax.net.ssl.trustStorePassword");
    }

    private static Stream<Certificate> javasOwn() throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init((KeyStore) null);
        return Stream.of(factory.getTrustManagers())
                .flatMap(manager -> Stream.of(((X509TrustManager) manager).getAcceptedIssuers()));
    }

    private static List<Certificate> read(Path bundle) {
        String refusal = SETTING + " must name a file of PEM certificates, and " + bundle + " is not one.";
        try (InputStream content = Files.newInputStream(bundle)) {
            List<Certificate> found =
                    List.copyOf(CertificateFactory.getInstance("X.509").generateCertificates(content));
            if (found.isEmpty()) {
                throw new IllegalArgumentException(refusal);
            }
            return found;
        } catch (IOException | CertificateException e) {
            throw new IllegalArgumentException(refusal, e);
        }
    }
}
