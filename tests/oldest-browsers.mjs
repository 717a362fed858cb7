// Lints the styles and scripts against the oldest browsers that the manual promises, by MDN's data.

import fs from "node:fs";
import { createRequire } from "node:module";
import postcss from "postcss";

const known = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari: 15.4, safari_ios: 15.4, chrome: 100, firefox: 102 };

/** A browser that lacks one of these passes over it, and the page only looks a little plainer. */
const HARMLESS = new Set([
  "-webkit-tap-highlight-color",
  "@container",
  "@page",
  "container-type",
  "content-visibility",
  "forced-color-adjust",
  "overflow-anchor",
  "overscroll-behavior",
  "overscroll-behavior-x",
  "resize",
  "rx",
  "scale",
  "text-size-adjust",
  "text-wrap",
]);

function isInOldest(feature) {
  return Object.entries(OLDEST).every(([browser, version]) =>
    [feature.__compat.support[browser]].flat().some((support) => {
      const since = parseFloat(String(support.version_added).replace("≤", ""));
      const isPlain = !support.prefix && !support.flags && !support.alternative_name;
      return isPlain && since <= version && !(parseFloat(support.version_removed) <= version);
    }),
  );
}

const isTooNew = (feature) => feature?.__compat !== undefined && !isInOldest(feature);
const namesIn = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

/** What in a value would make an old browser drop its declaration. */
function newInValue({ prop, value }) {
  const { types } = known.css;
  const bare = value.replace(/"[^"]*"/g, '""');
  const functions = namesIn(bare, /([\w-]+)\(/g).filter((name) =>
    isTooNew(types[name] ?? types.color[name] ?? types.gradient?.[name]),
  );
  const units = namesIn(bare, /\d(cq[a-z]+|[dsl]v[a-z]+|r?lh)\b/g);
  const hasAlternativeText = prop === "content" && / \/ /.test(bare);
  const logical = ["float", "clear"].includes(prop) && bare.startsWith("inline");
  return [...functions, ...units, ...(hasAlternativeText || logical ? [value] : [])];
}

function isUnder(node, ...atRules) {
  return node !== undefined && (atRules.includes(node.name) || isUnder(node.parent, ...atRules));
}

function newInDeclaration(declaration) {
  const { prop, value } = declaration;
  const before = declaration.prev()?.prop;
  const found = [];
  const isDescriptor = isUnder(declaration, "font-face");
  if (isTooNew(known.css.properties[prop]) && before !== `-webkit-${prop}` && !isDescriptor) {
    found.push(prop);
  }
  // A value with a variable in it is only judged when it is used, too late for a fallback.
  const hasFallback = before === prop && !value.includes("var(");
  return hasFallback ? found : [...found, ...newInValue(declaration)];
}

/** A whole rule is dropped for one unknown selector. So `:has` may only share a rule with itself. */
function newInRule({ selector, selectors, parent }) {
  const isAllHas = selectors.every((each) => each.includes(":has("));
  const pseudos = namesIn(selector, /(::?[\w-]+)/g).filter((name) => !name.startsWith("::-"));
  const found = pseudos.filter((name) => isTooNew(known.css.selectors[name.replace(/^:+/, "")]));
  const nesting = parent.type === "rule" ? ["a nested rule"] : [];
  return [...found.filter((name) => name !== ":has" || !isAllHas), ...nesting];
}

function newInAtRule({ name, params }) {
  if (name === "media" && /[<>]/.test(params)) return [params];
  return isTooNew(known.css["at-rules"][name]) ? [`@${name}`] : [];
}

/** Each thing in `css` that an oldest browser lacks, with no fallback, after its line. */
export function lintStyles(css) {
  const finders = { decl: newInDeclaration, rule: newInRule, atrule: newInAtRule };
  const problems = [];
  postcss.parse(css).walk((node) => {
    const found = isUnder(node.parent, "supports") ? [] : (finders[node.type]?.(node) ?? []);
    const harmful = found.filter((name) => !HARMLESS.has(name));
    problems.push(...harmful.map((name) => `${node.source.start.line}: ${name}`));
  });
  return problems;
}

/** The members of these that no older object of theirs has under the same name. */
function newMembers() {
  const { api, javascript } = known;
  const owners = [api.Element, api.HTMLElement, api.Document, api.Window, api.Navigator]
    .concat(["Array", "String", "Object", "Promise", "Set"].map((it) => javascript.builtins[it]))
    .flatMap(Object.entries)
    .map(([name, feature]) => [name.replace(/_static$/, ""), feature]);
  const others = Object.values(api).flatMap(Object.entries);
  const old = [...owners, ...others.filter(([name]) => !/^(aria|role$)/.test(name))]
    .filter(([, feature]) => feature.__compat && isInOldest(feature))
    .map(([name]) => name);
  return new Set(owners.map(([name]) => name).filter((name) => !old.includes(name)));
}

/** An ESLint rule. What follows `?.` or is called with it may be missing. */
export const scriptRule = {
  create(context) {
    const members = newMembers();
    const report = (node, name) =>
      context.report({ node, message: `The oldest browsers lack ${name}.` });
    const checkSelector = (node, text) => /:has\(/.test(text) && report(node, ":has");
    return {
      MemberExpression(node) {
        const isOptional = node.parent.optional && node.parent.type === "CallExpression";
        const { name } = node.property;
        if (!node.computed && members.has(name) && !isOptional) report(node, name);
      },
      Property: ({ key }) => /^aria[A-Z]/.test(key.name) && report(key, key.name),
      NewExpression: ({ callee }) =>
        isTooNew(known.api[callee.name]) && report(callee, callee.name),
      Literal: (node) => checkSelector(node, String(node.value)),
      TemplateElement: (node) => checkSelector(node, node.value.raw),
      StaticBlock: (node) => report(node, "static blocks"),
    };
  },
};

export function lintFiles(folder) {
  const names = fs.readdirSync(folder, { recursive: true }).filter((it) => it.endsWith(".css"));
  return names.flatMap((name) =>
    lintStyles(fs.readFileSync(`${folder}/${name}`, "utf8")).map((found) => `${name}:${found}`),
  );
}
