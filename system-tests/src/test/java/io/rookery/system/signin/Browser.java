package io.rookery.system.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rookery.system.support.Api;
import io.rookery.system.support.Response;
import java.net.HttpCookie;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** As much of a browser as signing in takes: cookies for each origin, redirects and forms. */
final class Browser {
    private static final Pattern ACTION = Pattern.compile("<form[^>]* action=\"([^\"]+)\"");
    private static final Pattern HIDDEN =
            Pattern.compile("<input type=\"hidden\" name=\"([^\"]+)\" value=\"([^\"]*)\"");

    private final Map<String, Map<String, String>> cookies = new HashMap<>();
    private final List<String> cookieHeaders = new ArrayList<>();
    private URI location;
    private Response page;

    Response visit(String url) {
        return follow(step(url));
    }

    /** Goes to the address, and no further. */
    Response step(String url) {
        location = URI.create(url);
        return keep(at(url).get(""));
    }

    Response submit(Map<String, String> fields) {
        return follow(submitOnly(fields));
    }

    /** Submits the page's first form with its hidden fields, and follows no redirect. */
    Response submitOnly(Map<String, String> fields) {
        Map<String, String> all = new LinkedHashMap<>();
        HIDDEN.matcher(page.body()).results().forEach(input -> all.put(input.group(1), unescaped(input.group(2))));
        all.putAll(fields);
        Matcher action = ACTION.matcher(page.body());
        location = action.find() ? location.resolve(unescaped(action.group(1))) : location;
        return keep(post(script(location.toString()).with("Accept", "text/html"), "", all));
    }

    /** Submits the form that the console's script draws. */
    Response signOut() {
        location = location.resolve("/auth/logout");
        return follow(keep(post(script(location()).with("Accept", "text/html"), "", Map.of())));
    }

    /** What a script on a page of that origin would call with. */
    Api script(String url) {
        return at(url).with("Origin", originOf(url)).with("Sec-Fetch-Site", "same-origin");
    }

    /** Sends the cookies, and says nothing of where the request comes from. */
    Api at(String url) {
        return Api.at(url)
                .with(
                        "Cookie",
                        cookiesOf(url).entrySet().stream()
                                .map(cookie -> cookie.getKey() + "=" + cookie.getValue())
                                .collect(Collectors.joining("; ")));
    }

    String location() {
        return location.toString();
    }

    Map<String, String> cookiesOf(String url) {
        return cookies.computeIfAbsent(originOf(url), origin -> new HashMap<>());
    }

    /** Every {@code Set-Cookie} that gave a cookie a value, in lower case. */
    List<String> cookieHeaders() {
        return cookieHeaders;
    }

    static Response post(Api api, String path, Map<String, String> form) {
        return api.with("Content-Type", "application/x-www-form-urlencoded")
                .post(
                        path,
                        form.entrySet().stream()
                                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                                .collect(Collectors.joining("&")));
    }

    private Response follow(Response answer) {
        for (int hops = 0; answer.status() / 100 == 3; hops++) {
            assertThat(hops).as("redirects on the way to %s", location).isLessThan(10);
            answer = step(location.resolve(answer.header("Location")).toString());
        }
        return answer;
    }

    private Response keep(Response answer) {
        for (String header : answer.headers().allValues("Set-Cookie")) {
            HttpCookie cookie = HttpCookie.parse(header).get(0);
            if (cookie.getMaxAge() == 0) {
                cookiesOf(location()).remove(cookie.getName());
            } else {
                cookiesOf(location()).put(cookie.getName(), cookie.getValue());
                cookieHeaders.add(header.toLowerCase(Locale.ROOT));
            }
        }
        page = answer;
        return answer;
    }

    private static String originOf(String url) {
        URI address = URI.create(url);
        return address.getScheme() + "://" + address.getAuthority();
    }

    private static String unescaped(String text) {
        return text.replace("&amp;", "&");
    }
}
