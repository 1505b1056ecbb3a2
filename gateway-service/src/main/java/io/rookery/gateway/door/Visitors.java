package io.rookery.gateway.door;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rookery.contracts.http.ProblemException;
import io.rookery.contracts.identity.Caller;
import io.rookery.contracts.identity.Digests;
import io.rookery.contracts.identity.Names;
import io.rookery.contracts.identity.Secrets;
import io.rookery.contracts.widget.WidgetTerms;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jose4j.jwa.AlgorithmConstraints.ConstraintType;
import org.jose4j.jws.AlgorithmIdentifiers;
import org.jose4j.jwt.consumer.ErrorCodes;
import org.jose4j.jwt.consumer.InvalidJwtException;
import org.jose4j.jwt.consumer.JwtConsumerBuilder;
import org.jose4j.keys.HmacKey;

/** Says who a widget's visitor is: by a secret that was issued here, or by a token that the host site has signed. Never by a bare id. */
public final class Visitors {
    private static final String SECRET_PREFIX = "wv_";
    private static final String HMAC = "HmacSHA256";
    private static final int ID_LENGTH = 24;
    private static final int MAX_TOKEN_LENGTH = 3000;
    private static final int MAX_TOKEN_MINUTES = 24 * 60;
    private static final int CLOCK_SKEW_SECONDS = 30;

    private Visitors() {}

    /** A new anonymous visitor. Nothing is stored: the secret proves itself. */
    public static String issue(WidgetTerms widget) {
        anonymousRoles(widget);
        return seal(widget, Secrets.generate(SECRET_PREFIX));
    }

    /** Fails with a 401 problem for a credential that does not hold, and a 403 for a kind of visitor that is not let in. */
    static Caller identify(WidgetTerms widget, UUID project, String credential) {
        return credential.startsWith(SECRET_PREFIX)
                ? anonymous(widget, project, credential)
                : signed(widget, project, credential);
    }

    private static Caller anonymous(WidgetTerms widget, UUID project, String secret) {
        String random = secret.split("\\.", 2)[0];
        if (!MessageDigest.isEqual(seal(widget, random).getBytes(UTF_8), secret.getBytes(UTF_8))) {
            throw invalid("This widget has not issued the visitor's secret, or has revoked it.");
        }
        // Staff see the id, so it must not give the secret away.
        String id = Digests.sha256Hex(random).substring(0, ID_LENGTH);
        return widget.caller(project, "anonymous/" + id, anonymousRoles(widget), Map.of("name", "Visitor"));
    }

    private static Caller signed(WidgetTerms widget, UUID project, String token) {
        Map<String, String> attributes = new TreeMap<>();
        verifiedClaims(widget, token).forEach((name, value) -> {
            boolean isPlain = value instanceof String || value instanceof Number || value instanceof Boolean;
            if (isPlain && Names.isWord(name) && !name.equals("id")) {
                attributes.put(name, value.toString());
            }
        });
        String subject = attributes.getOrDefault("sub", "");
        if (!Names.isUsable(subject)) {
            throw invalid("The token's sub must have 1 to " + Names.MAX_LENGTH + " printable characters.");
        }
        Set<String> roles = widget.settings().roles().signed();
        if (roles.isEmpty()) {
            throw new ProblemException(403, "forbidden", "This widget takes no signed visitors.");
        }
        return widget.caller(project, "signed/" + subject, roles, attributes);
    }

    private static Map<String, Object> verifiedClaims(WidgetTerms widget, String token) {
        // The claims travel between the services in a header of every call.
        if (token.length() > MAX_TOKEN_LENGTH) {
            throw invalid("The token is longer than " + MAX_TOKEN_LENGTH + " characters.");
        }
        try {
            return new JwtConsumerBuilder()
                    .setJwsAlgorithmConstraints(ConstraintType.PERMIT, AlgorithmIdentifiers.HMAC_SHA256)
                    .setVerificationKey(new HmacKey(keyOf(widget)))
                    .setRequireSubject()
                    .setRequireExpirationTime()
                    .setMaxFutureValidityInMinutes(MAX_TOKEN_MINUTES)
                    .setAllowedClockSkewInSeconds(CLOCK_SKEW_SECONDS)
                    .setSkipDefaultAudienceValidation()
                    .build()
                    .processToClaims(token)
                    .getClaimsMap();
        } catch (InvalidJwtException e) {
            throw invalid(
                    e.hasErrorCode(ErrorCodes.EXPIRED)
                            ? "The token has expired."
                            : "A visitor's token is a JWT, signed by HS256 with the widget's signing secret, with a string sub and an exp at most 24 hours ahead.");
        }
    }

    private static Set<String> anonymousRoles(WidgetTerms widget) {
        Set<String> roles = widget.settings().roles().anonymous();
        if (roles.isEmpty()) {
            throw new ProblemException(403, "sign_in_required", "Sign in to chat.");
        }
        return roles;
    }

    // What a JWT signs has a dot in it and this has none, so neither can pass for the other.
    private static String seal(WidgetTerms widget, String random) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(new SecretKeySpec(keyOf(widget), HMAC));
            return random + "."
                    + Base64.getUrlEncoder().withoutPadding().encodeToString(mac.doFinal(random.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JVM has " + HMAC, e);
        }
    }

    private static byte[] keyOf(WidgetTerms widget) {
        String secret = widget.signingSecret();
        if (secret == null) {
            throw ProblemException.unavailable(
                    "The widget's signing secret cannot be decrypted. An owner can replace it.");
        }
        return secret.getBytes(UTF_8);
    }

    private static ProblemException invalid(String detail) {
        return new ProblemException(401, "invalid_visitor", detail);
    }
}
