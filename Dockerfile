# One image for each service: docker build --build-arg SERVICE=gateway --tag rookery-gateway .
# SERVICE is gateway, config, agent-runtime, mcp-bridge or eval. The five share the build stage, which is the same for
# every platform.

FROM --platform=$BUILDPLATFORM node:22-bookworm-slim AS node

FROM --platform=$BUILDPLATFORM maven:3.9-eclipse-temurin-17 AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 --mount=type=cache,target=/root/.npm \
    mvn -B --no-transfer-progress -Dquick -DskipTests -am \
    -pl gateway-service,config-service,agent-runtime-service,mcp-bridge-service,eval-service package \
    && chmod -R a+rX ./*-service/target/quarkus-app

FROM eclipse-temurin:25-jre
ARG SERVICE
# The libraries change least, so they are a layer of their own.
COPY --from=build /source/${SERVICE}-service/target/quarkus-app/lib /opt/rookery/service/lib
COPY --from=build /source/${SERVICE}-service/target/quarkus-app/quarkus /opt/rookery/service/quarkus
COPY --from=build /source/${SERVICE}-service/target/quarkus-app/app /opt/rookery/service/app
COPY --from=build /source/${SERVICE}-service/target/quarkus-app/quarkus-run.jar /opt/rookery/service/
COPY --chmod=755 deploy/image/start deploy/image/ready /opt/rookery/
ENV LOG_FORMAT=json ROOKERY_EXTENSIONS=/extensions
WORKDIR /opt/rookery
# A number, so that Kubernetes can tell that it is not root. It writes only to /tmp.
USER 10001:10001
EXPOSE 8080
HEALTHCHECK --interval=5s --timeout=4s --start-period=3m CMD ["/opt/rookery/ready"]
ENTRYPOINT ["/opt/rookery/start"]
