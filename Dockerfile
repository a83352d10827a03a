FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path . --root /built

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --home-dir /data onceform \
    && install -d -o onceform -g onceform /data
COPY --from=build /built/bin/onceform /usr/local/bin/
USER onceform
# onceform.toml is read from here, and onceform.db is kept here.
WORKDIR /data
VOLUME /data
ENV ONCEFORM_LISTEN=0.0.0.0:8080
EXPOSE 8080
ENTRYPOINT ["onceform"]
CMD ["serve"]
