/** Words with their {fields} filled in. @param {string} words @param {Record<string, unknown>} fields */
export function filled(words, fields) {
  return words.replace(/\{(\w+)\}/g, (_, name) => `${fields[name]}`);
}
