FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
# The image holds what a release's archive holds, licences included.
RUN go run ./release -version "$VERSION" -targets "linux/$(go env GOARCH)" \
 && mkdir -p /image/opt/bunco /image/data /image/tmp \
 && tar -xzf dist/*.tar.gz --strip-components=1 -C /image/opt/bunco \
 && chown 65532:65532 /image/data \
 && chmod 1777 /image/tmp

FROM scratch
COPY --from=build /image/ /
# For mail, PostgreSQL and the certificate authority.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
USER 65532:65532
ENV PATH=/opt/bunco BUNCO_DATA=/data
VOLUME /data
EXPOSE 2121 80 443
ENTRYPOINT ["bunco"]
CMD ["serve"]
