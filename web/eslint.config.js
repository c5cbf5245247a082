import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["test/**", "compat/**", "bench/**"], languageOptions: { globals: globals.node } },
];
