import js from "@eslint/js";
import globals from "globals";

const asHtml = "Text from a table must stay text: draw it with lit-html.";

export default [
  { ignores: ["target/", "src/main/resources/ui/lib/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["**/*.cjs"], languageOptions: { sourceType: "commonjs" } },
  { files: ["src/test/**"], languageOptions: { globals: globals.node } },
  {
    files: ["src/main/resources/ui/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: "AssignmentExpression[left.property.name=/^(inner|outer)HTML$/]", message: asHtml },
        { selector: "CallExpression[callee.property.name='insertAdjacentHTML']", message: asHtml },
        {
          selector: "TaggedTemplateExpression > TemplateLiteral > LogicalExpression[operator='&&']",
          message: "lit-html prints false and 0. Write: condition ? content : nothing.",
        },
      ],
      "no-restricted-globals": [
        "error",
        { name: "fetch", message: "Use load() and get(), for the timeout and the retries." },
      ],
    },
  },
  { files: ["src/main/resources/ui/api.js"], rules: { "no-restricted-globals": "off" } },
];
