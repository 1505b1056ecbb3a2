package io.rookery.projectfile.provider;

import io.rookery.projectfile.spec.Protocol;
import java.util.regex.Pattern;

/** Where the clouds serve their models. */
public final class Regions {

    /** A region becomes part of a host's name, and must not be able to lead to another domain. */
    private static final Pattern NAME = Pattern.compile("[a-z]{2,20}(-[a-z0-9]{1,20}){0,4}");

    private Regions() {}

    public static boolean isName(String region) {
        return NAME.matcher(region).matches();
    }

    public static String baseUrl(Protocol protocol, String region) {
        if (protocol == Protocol.BEDROCK) {
            return "https://bedrock-runtime." + region + ".amazonaws.com";
        }
        return switch (region) {
            case "global" -> "https://aiplatform.googleapis.com/v1";
            case "us", "eu" -> "https://aiplatform." + region + ".rep.googleapis.com/v1";
            default -> "https://" + region + "-aiplatform.googleapis.com/v1";
        };
    }
}
