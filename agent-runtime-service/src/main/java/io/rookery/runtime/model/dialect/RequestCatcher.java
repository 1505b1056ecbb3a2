package io.rookery.runtime.model.dialect;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The HTTP client that LangChain4j's providers are given. It hands their request over, to be sent by Vert.x. */
final class RequestCatcher implements HttpClient, HttpClientBuilder, StreamingChatResponseHandler {
    /** Building a provider searches the class path, which costs more than all the rest of a call. */
    private static final LoadingCache<Key, RequestCatcher> BUILT =
            Caffeine.newBuilder().maximumSize(2_000).executor(Runnable::run).build(RequestCatcher::new);

    private final StreamingChatModel provider;
    private @Nullable HttpRequest request;

    private record Key(LangChainDialect dialect, ModelSetup setup) {}

    private RequestCatcher(Key key) {
        provider = key.dialect().model(key.setup(), this);
    }

    static RequestCatcher of(LangChainDialect dialect, ModelSetup setup) {
        return BUILT.get(new Key(dialect, setup));
    }

    synchronized HttpRequest requestOf(ChatRequest chat) {
        try {
            provider.chat(chat, this);
            return requireNonNull(request, "The provider wrote no request");
        } finally {
            request = null;
        }
    }

    @Override
    public void execute(HttpRequest written, ServerSentEventParser parser, ServerSentEventListener listener) {
        request = written;
    }

    @Override
    public SuccessfulHttpResponse execute(HttpRequest written) {
        throw new UnsupportedOperationException("Models are only called as streams");
    }

    @Override
    public void onCompleteResponse(ChatResponse response) {
        throw new IllegalStateException("The provider was given no reply");
    }

    @Override
    public void onError(Throwable error) {
        throw new IllegalStateException("The provider could not write its request", error);
    }

    @Override
    public HttpClient build() {
        return this;
    }

    @Override
    public Duration connectTimeout() {
        return Duration.ZERO;
    }

    @Override
    public HttpClientBuilder connectTimeout(Duration timeout) {
        return this;
    }

    @Override
    public Duration readTimeout() {
        return Duration.ZERO;
    }

    @Override
    public HttpClientBuilder readTimeout(Duration timeout) {
        return this;
    }
}
