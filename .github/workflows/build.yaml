# Tests every change. A tag such as v1.2.3 also publishes the images, the chart and the archive.
# Publishing needs the repository's variable REGISTRY, a host and a path such as registry.example.com/acme. It signs in
# there with the secrets REGISTRY_USER and REGISTRY_PASSWORD, or else with the workflow's own token.
name: Build

on:
  push:
    branches: [main]
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    # .ci/run installs Debian's packages.
    container:
      image: node:22-bookworm
      options: --init --shm-size=1g
    timeout-minutes: 60
    steps:
      - run: apt-get update -qq && apt-get install -qq -y --no-install-recommends openjdk-17-jdk-headless maven
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - uses: actions/cache@v4
        with:
          path: /root/.m2/repository
          key: maven-${{ hashFiles('**/pom.xml') }}
          restore-keys: maven-
      - uses: mamba-org/setup-micromamba@v2
        with: {init-shell: none}
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: logs
          path: system-tests/target/stacks/*/logs

  publish:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: write
      packages: write
    env:
      REGISTRY: ${{ vars.REGISTRY }}
    steps:
      - uses: actions/checkout@v4
        with: {persist-credentials: false}
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 17}
      - uses: actions/setup-node@v4
        with: {node-version: 22}
      - uses: azure/setup-helm@v4
      - uses: docker/setup-buildx-action@v3
      - name: Sign in to the registry
        env:
          REGISTRY_USER: ${{ secrets.REGISTRY_USER || github.actor }}
          REGISTRY_PASSWORD: ${{ secrets.REGISTRY_PASSWORD || github.token }}
        run: |
          : "${REGISTRY:?Set the variable REGISTRY of the repository}"
          printenv REGISTRY_PASSWORD | docker login "${REGISTRY%%/*}" --username "$REGISTRY_USER" --password-stdin
          printenv REGISTRY_PASSWORD | helm registry login "${REGISTRY%%/*}" --username "$REGISTRY_USER" --password-stdin
          echo "VERSION=${GITHUB_REF_NAME#v}" >>"$GITHUB_ENV"
      - name: Build the chart and the archive
        run: |
          sed -i "s|<version>[^<]*-SNAPSHOT</version>|<version>$VERSION</version>|" pom.xml ./*/pom.xml deploy/*/pom.xml
          mvn -B --no-transfer-progress -Dquick -DskipTests -pl '!system-tests' package
          deploy/package-release "$VERSION" "$REGISTRY" "$RUNNER_TEMP/release"
      - name: Publish the images
        run: |
          for service in gateway config agent-runtime mcp-bridge eval; do
            docker buildx build --push --platform linux/amd64,linux/arm64 --build-arg "SERVICE=$service" \
              --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" \
              --tag "$REGISTRY/rookery-$service:$VERSION" .
          done
      - name: Publish the chart and the archive
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          helm push "$RUNNER_TEMP/release/rookery-$VERSION.tgz" "oci://$REGISTRY/charts"
          prerelease=false
          if [[ $VERSION == *-* ]]; then prerelease=true; fi
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes "--prerelease=$prerelease" "$RUNNER_TEMP"/release/*
