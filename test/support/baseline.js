import compatData from '@mdn/browser-compat-data' with { type: 'json' };

/** The current releases on 1 January 2025, the oldest that the README supports. */
const OLDEST_VERSIONS = { chrome: 131, firefox: 133, safari: 18.2, safari_ios: 18.2 };

const isSupportedByAll = ({ support }) =>
  Object.entries(OLDEST_VERSIONS).every(([browser, version]) =>
    [support[browser]]
      .flat()
      .some(
        (entry) =>
          !entry.flags &&
          !entry.prefix &&
          !entry.alternative_name &&
          !(parseFloat(entry.version_removed) <= version) &&
          parseFloat(String(entry.version_added).replace('≤', '')) <= version,
      ),
  );

/** Returns the globals, as `[name]`, and members, as `[owner, name]`, that any of them lacks. */
export const listUnsupportedApis = () =>
  Object.entries({ ...compatData.api, ...compatData.javascript.builtins }).flatMap(
    ([owner, { __compat, ...members }]) =>
      __compat && !isSupportedByAll(__compat)
        ? [[owner]]
        : Object.entries(members)
            .filter(([, member]) => member.__compat && !isSupportedByAll(member.__compat))
            .map(([name]) => [owner, name.replace(/_static$/, '')]),
  );
