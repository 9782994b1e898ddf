// generate.mjs INCLUDE SHADER OUTPUT: writes the TypeScript that describes the public headers.
import { readFileSync, writeFileSync } from "node:fs";
import { children, commentOf, declarations, evaluate, macros } from "./headers.mjs";

const [include, shaderPath, outputPath] = process.argv.slice(2);

const SCALARS = {
  float: "Float32",
  double: "Float64",
  int8_t: "Int8",
  uint8_t: "Uint8",
  int16_t: "Int16",
  uint16_t: "Uint16",
  int: "Int32",
  int32_t: "Int32",
  uint32_t: "Uint32",
  size_t: "Uint32",
  int64_t: "BigInt64",
  uint64_t: "BigUint64",
};

/** The lists whose length is not the next member. It is the product of these factors. */
const LENGTHS = {
  "HsimMesh.indices": [3, "triangleCount"],
  "HsimTerrain.heights": ["columns", "rows"],
};

/** Members that JavaScript has no use for, and that stay zero. */
const HIDDEN_MEMBER = /^(allocator|reserved|unused)/;

const nodes = declarations(include);
const named = (kind) =>
  nodes.filter((node) => node.kind === kind && /^(Hsim|hsim_)/.test(node.name ?? ""));
const enums = named("EnumDecl");
const structs = named("RecordDecl").filter((node) => node.completeDefinition);
const functions = named("FunctionDecl");
const typedefs = new Map(named("TypedefDecl").map((node) => [node.name, node.type.qualType]));

const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const tsName = (name) => name.replace(/^Hsim/, "");
const jsDoc = (node) => (commentOf(node) ? `/** ${commentOf(node)} */\n` : "");

// Each number is left as a placeholder, so that the compiler is asked for all of them at once.
const expressions = [];
const computed = (expression) => `@${expressions.push(expression) - 1}@`;

// ---- Types ----
// A type is { ts, layout }: its name in TypeScript, and the source of its Layout (src/layout.ts).

const ADDRESS = { ts: "Address", layout: "scalar.Uint32" };

function valueType(cType, name) {
  const bare = cType.replace(/^const /, "");
  if (bare === "bool" || bare === "_Bool") return { ts: "boolean", layout: "bool" };
  // No tick is above 2^40, so a number holds it.
  if (bare === "uint64_t" && name.endsWith("tick")) return { ts: "number", layout: "tick" };
  const scalar = SCALARS[bare];
  if (scalar) {
    const ts = scalar.startsWith("Big") ? "bigint" : "number";
    return { ts, layout: `scalar.${scalar}`, array: `${scalar}Array` };
  }
  if ([...enums, ...structs].some((node) => node.name === bare))
    return { ts: tsName(bare), layout: bare };
  if (/^const char \*(const)?$/.test(cType)) return { ts: "string | null", layout: "text" };
  if (bare.includes("*")) return ADDRESS;
  if (typedefs.has(bare)) return valueType(typedefs.get(bare), name);
  throw new Error(`${name}: the type ${cType} has no form in JavaScript`);
}

/** What a pointer points to. Opaque structs and functions give undefined. */
function targetOf(cType, name) {
  const target = cType.match(/^(.*?) ?\*$/)?.[1];
  const bare = target?.replace(/^const /, "");
  if (bare === "void" || bare === "char") return valueType("uint8_t", name);
  const isOpaque = /^struct |\(/.test(typedefs.get(bare) ?? "");
  if (!target || (isOpaque && !structs.some((node) => node.name === bare))) return undefined;
  return valueType(target, name);
}

const listOf = (item) => item.array ?? `${item.ts.replace(" | null", "")}[]`;

// ---- Structs ----

/** Whether `next` is the length of the list before it, as gate_count is that of gates. */
function isLengthOf(field, next) {
  const stem = next?.name.match(/^(.*?)_?(count|size)$/)?.[1];
  return stem !== undefined && field.name.startsWith(stem.slice(0, 3));
}

function memberType(record, field, next, offsetOf) {
  const cType = field.type.qualType;
  const count = isLengthOf(field, next) ? `countOffset: ${offsetOf(next)}` : "";
  const [, itemType, length] = cType.match(/^(.*?) ?\[(\d+)\]$/) ?? [];
  if (itemType === "char") return { ts: "string", layout: `chars(${length})` };
  if (itemType) {
    const item = valueType(itemType, field.name);
    return { ts: listOf(item), layout: `array(${item.layout}, ${length})`, extra: count };
  }
  const factors = LENGTHS[`${record.name}.${field.name}`];
  const item = cType.startsWith("const ") && targetOf(cType, field.name);
  if (!item || cType === "const char *" || !(factors || count)) return valueType(cType, field.name);
  const extra = factors ? `factors: ${JSON.stringify(factors)}` : count;
  return { ts: listOf(item), layout: `pointer(${item.layout})`, extra };
}

/** `path` leads from the named struct `owner` to `record`, which may be an unnamed one inside it. */
function recordType(record, owner, path = "") {
  const start = path ? ` - offsetof(${owner}, ${path})` : "";
  const pathTo = (field) => (path ? `${path}.${field.name}` : field.name);
  const offsetOf = (field) => computed(`offsetof(${owner}, ${pathTo(field)})${start}`);
  const fields = children(record, "FieldDecl");
  const isUnion = record.tagUsed === "union";
  const members = [];
  for (let i = 0; i < fields.length; i++) {
    const field = fields[i];
    if (HIDDEN_MEMBER.test(field.name)) continue;
    const before = record.inner[record.inner.indexOf(field) - 1];
    const type =
      before?.kind === "RecordDecl"
        ? recordType(before, owner, pathTo(field))
        : memberType(record, field, fields[i + 1], offsetOf);
    // An array has its own length, so the count is no member in JavaScript.
    if (type.extra?.startsWith("countOffset")) i++;
    const name = camelCase(field.name);
    const place = `offset: ${offsetOf(field)}, ${type.extra ?? ""}`;
    members.push({
      ts: `${jsDoc(field)}${name}${isUnion ? "?" : ""}: ${type.ts};`,
      layout: `${name}: { layout: ${type.layout}, ${place} },`,
    });
  }
  const size = computed(path ? `sizeof ((${owner} *)0)->${path}` : `sizeof(${owner})`);
  const defaults = functions.find((node) => node.type.qualType === `${record.name} (void)`);
  const body = (part) => `{\n${members.map((member) => member[part]).join("\n")}\n}`;
  const rest = defaults ? `, "${defaults.name}"` : "";
  return {
    ts: body("ts"),
    layout: `${record.tagUsed}("${tsName(pathTo({ name: owner }))}", ${size}, ${body("layout")}${rest})`,
  };
}

function structSource(node) {
  const { ts, layout } = recordType(node, node.name);
  return `${jsDoc(node)}export interface ${tsName(node.name)} ${ts}\nconst ${node.name} = ${layout};`;
}

// ---- Enums and constants ----

/** A value is named by what follows the words that all of them share: "missed_gate". */
function enumSource(node) {
  const values = children(node, "EnumConstantDecl").filter(({ name }) => !name.endsWith("_COUNT"));
  let prefix = values[0].name.replace(/[^_]+$/, "");
  while (!values.every(({ name }) => name.startsWith(prefix)))
    prefix = prefix.replace(/[^_]+_$/, "");
  const quoted = ({ name }) =>
    `"${name
      .slice(prefix.length)
      .toLowerCase()
      .replace(/^error_/, "")}"`;
  const table = values.map((value) => `${quoted(value)}: ${computed(value.name)}`).join(", ");
  return `${jsDoc(node)}export type ${tsName(node.name)} = ${values.map(quoted).join(" | ")};
const ${node.name} = enumeration({ ${table} });`;
}

function constantsSource() {
  const enumerators = enums.flatMap((node) => children(node, "EnumConstantDecl"));
  const lines = [...enumerators, ...macros(include)].map(
    ({ name, text }) => `${name.slice(5)}: ${text?.startsWith('"') ? text : computed(name)},`,
  );
  return `/** Every macro and enumerator, without its HSIM_. */
export const constants = {\n${lines.join("\n")}\n} as const;`;
}

// ---- Functions ----

function parameterOf({ name, type: { qualType } }) {
  if (qualType === "HsimError *") return { layout: `"error"` };
  const target = qualType !== "const char *" && targetOf(qualType, name);
  const label = camelCase(name);
  const entry = (layout, passed) => `{ name: "${label}", layout: ${layout}, passed: "${passed}" }`;
  if (!target) {
    const { ts, layout } = valueType(qualType, name);
    return { ts: `${label}: Input<${ts}>`, layout: entry(layout, "value") };
  }
  if (/^const [^*]*\*$/.test(qualType))
    return { ts: `${label}: Inputs<${target.ts}>`, layout: entry(target.layout, "in") };
  return { ts: `${label}: Outputs<${target.ts}>`, layout: entry(target.layout, "out"), target };
}

function resultOf({ name, type: { qualType } }) {
  const cType = qualType.slice(0, qualType.indexOf("(")).trim();
  if (cType === "void") return { ts: "undefined", layout: `"void"` };
  if (cType === "HsimStatus") return { ts: "undefined", layout: `"status"` };
  const target = structs.find((node) => cType === `const ${node.name} *`);
  if (target) return { ts: tsName(target.name), layout: `pointer(${target.name})` };
  return valueType(cType, name);
}

function functionSource(node) {
  const parameters = children(node, "ParmVarDecl").map(parameterOf);
  const result = resultOf(node);
  const tuple = (list) => `[${list.flatMap(({ ts }) => ts ?? []).join(", ")}]`;
  const [output, ...others] = parameters.filter(({ target }) => target);
  const inputs = tuple(parameters.filter(({ target }) => !target));
  const getter = output && others.length === 0 && `[${inputs}, ${output.target.ts}]`;
  const layouts = parameters.map(({ layout }) => layout).join(", ");
  return {
    signature: `${jsDoc(node)}${node.name}: [${tuple(parameters)}, ${result.ts}];`,
    getter: getter ? `${node.name}: ${getter};` : "",
    prototype: `${node.name}: { result: ${result.layout}, parameters: [${layouts}] },`,
  };
}

const sources = functions.map(functionSource);
const all = (part) => sources.map((source) => source[part]).join("\n");
const text = `// Generated from the library's headers by tools/generate.mjs.
import type { Address, Input, Inputs, Outputs, Prototype } from "./layout.js";
import { array, bool, chars, enumeration, pointer, scalar } from "./layout.js";
import { struct, text, tick, union } from "./layout.js";

${enums.map(enumSource).join("\n\n")}

${structs.map(structSource).join("\n\n")}

export const layouts = { ${[...enums, ...structs].map(({ name }) => name).join(", ")} };

${constantsSource()}

/** The arguments and the result of each function. */
export interface Functions {\n${all("signature")}\n}

/** The same for the functions that write through one pointer, with that value as the result. */
export interface Getters {\n${all("getter")}\n}

export const prototypes: Record<keyof Functions, Prototype> = {\n${all("prototype")}\n};
`;

const values = evaluate(include, expressions);
const shader = JSON.stringify(readFileSync(shaderPath, "utf8"));
writeFileSync(
  outputPath,
  `${text.replace(/@(\d+)@/g, (_, index) => values[index])}
/** The text of hoversim_water.glsl. */
export const waterShader: string = ${shader};\n`,
);
