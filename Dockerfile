# The jar is the same for every processor, so it is built on the builder's own.
FROM --platform=$BUILDPLATFORM maven:3.9.16-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
ARG REVISION=unknown
# The second goal fetches the connector for gs://, which the jar looks for beside itself.
RUN --mount=type=cache,target=/root/.m2 \
    mvn --batch-mode --no-transfer-progress -Dmaven.test.skip=true -Dgit.commit.id.abbrev="$REVISION" package \
    dependency:copy '-Dartifact=org.apache.hadoop:hadoop-gcp:${hadoop.version}' -Dmdep.stripVersion -DoutputDirectory=target

FROM eclipse-temurin:17.0.21_9-jre-noble
LABEL org.opencontainers.image.title="hudi-timeline-exporter" \
      org.opencontainers.image.description="A Prometheus exporter for Apache Hudi timelines" \
      org.opencontainers.image.licenses="Apache-2.0"
# A new volume takes its owner from this folder.
RUN install -d -o 65534 -g 65534 /state
COPY --from=build /source/target/hudi-timeline-exporter.jar /source/target/hadoop-gcp.jar /opt/exporter/
COPY --chmod=755 deploy/image/entrypoint /opt/exporter/
COPY deploy/image/java-options.sh LICENSE /opt/exporter/
RUN ["bash", "-c", "source /opt/exporter/java-options.sh && archive_classes java /opt/exporter/hudi-timeline-exporter.jar"]
ENV XDG_STATE_HOME=/state
USER 65534:65534
EXPOSE 10834
ENTRYPOINT ["/opt/exporter/entrypoint"]
CMD ["demo"]
