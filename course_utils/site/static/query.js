// Sphinx copies this into its search page's script, and splits a query with it. See ../search.py.
Object.assign(globalThis, {
  /** @param {string} query */
  splitQuery: (query) =>
    query.normalize("NFKC").match(/[\u3400-\u9fff]+|(?:(?![\u3400-\u9fff])[\p{L}\p{N}_])+/gu) ?? [],
});
