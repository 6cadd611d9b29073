import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["build.mjs", "eslint.config.js"] },
  js.configs.recommended,
  ...typescript.configs.recommendedTypeChecked,
  { languageOptions: { parserOptions: { projectService: true } } },
];
