/** Writes the JavaScript's types for the protocol, from schemas/. `npm run types` runs it. */

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

/** Restates a rule in the terms that the generator reads. An answer has every field, even one that has a default. */
function restate(_key, rule) {
  if (rule?.type === "object" && rule.properties) return { ...rule, required: Object.keys(rule.properties) };
  if (rule?.prefixItems) return { ...rule, items: rule.prefixItems };
  if (rule?.type === "array") return { ...rule, minItems: undefined, maxItems: undefined };
  if (!rule?.propertyNames?.enum) return rule;
  const properties = Object.fromEntries(rule.propertyNames.enum.map((name) => [name, rule.additionalProperties]));
  return { ...rule, properties, additionalProperties: false };
}

const read = (name) => JSON.parse(readFileSync(`schemas/${name}`, "utf8"), restate);
const nameOf = ({ $ref }) => $ref.split("/").at(-1);

const { $defs } = read("types.schema.json");
const methods = readdirSync("schemas")
  .filter((file) => file.endsWith(".request.schema.json"))
  .map((file) => {
    const { method, params } = read(file).properties;
    const { result } = read(file.replace(".request.", ".response.")).properties;
    return `  "${method.const}": { params: Sent<${nameOf(params)}>; result: ${nameOf(result)} };`;
  });

const options = { unreachableDefinitions: true, unknownAny: false };
writeFileSync(
  "foundry-module/types/wire.d.ts",
  `${await compile({ type: "object", $defs }, "Types", options)}
/** A value as it may be sent: the engine fills in whatever has a default. */
export type Sent<T> = T extends object ? { [K in keyof T]?: Sent<T[K]> } : T;

export interface Methods {
${methods.join("\n")}
}
`,
);
