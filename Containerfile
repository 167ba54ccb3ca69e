# docs/container.md says how to use this. BASE is any image with Node and npm.
ARG BASE=docker.io/library/node:22-slim

FROM ${BASE} AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --include=dev --ignore-scripts --no-audit --no-fund
COPY . .
RUN node scripts/build.js && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM ${BASE}
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/package.json /app/accounts.schema.json /app/LICENSE /app/
COPY --from=build /app/dist /app/dist
RUN ln -s /app/dist/mailsweep.js /usr/local/bin/mailsweep && install -d -o 1000 -g 1000 -m 700 /data

# The config, the passwords that "add" stores and the state are all in /data.
ENV MAILSWEEP_CONFIG=/data/accounts.json
VOLUME /data
WORKDIR /data
USER 1000:1000

HEALTHCHECK --interval=5m --timeout=30s --start-period=5m CMD ["mailsweep", "status"]
ENTRYPOINT ["mailsweep"]
CMD ["run"]
