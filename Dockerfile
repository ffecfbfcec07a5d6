FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w" -o /out/sudokubot ./cmd/sudokubot
RUN mkdir /out/data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/sudokubot /sudokubot
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
# The database is made in the working folder.
WORKDIR /data
VOLUME /data
ENV HEALTH_ADDR=127.0.0.1:8080
HEALTHCHECK --interval=30s --timeout=5s --start-period=2m CMD ["/sudokubot", "doctor", "--health"]
ENTRYPOINT ["/sudokubot"]
