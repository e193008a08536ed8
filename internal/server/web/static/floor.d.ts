// What the oldest browsers lack is typed as perhaps missing, so that a script must ask first.
declare namespace Intl {
  const supportedValuesOf: ((key: "timeZone") => string[]) | undefined;
}
