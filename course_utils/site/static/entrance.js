// The site's first page sends a reader on to the edition in the language that the browser prefers.
const editions = [...document.querySelectorAll("a")];
const code = (/** @type {string} */ tag) => tag.split("-")[0];
const preferred = navigator.languages.flatMap((tag) => editions.filter((link) => code(link.lang) === code(tag)));
location.replace((preferred[0] ?? editions[0]).href);

export {};
