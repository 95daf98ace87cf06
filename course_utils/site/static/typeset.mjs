// For Node. Reads [[TeX, whether it is displayed], …] and writes the HTML of each. The argument is KaTeX's address.
import { json } from "node:stream/consumers";

const katex = (await import(process.argv[2])).default;
try {
  const typeset = ([tex, displayMode]) => katex.renderToString(tex, { displayMode, strict: "ignore" });
  process.stdout.write(JSON.stringify((await json(process.stdin)).map(typeset)));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
