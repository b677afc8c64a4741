// @ts-check

import js from "@eslint/js";
import globals from "globals";

// These files are older than the checks, and are left out of them. The lists only ever shrink.
const OLDER_IN_VIEWER = `
  address camera counterparts coverage data dom explain habits-pane header icons keys
  lane-drawing lanes log-pane main moments news node-change notice opinions-pane panels queries
  scenes source-pane store theme timeline transport tree-drawing tree-layout tree-overflow
  tree-pane tree-search variables-pane why-pane words world-heat world-painter world-pane
  world-thoughts`;
const OLDER_IN_EDITOR = `
  box canvas-pane canvas commands dragging editor fields file-chooser file-pane form menu naming
  node-pane palette prose save-bar text-pane`;
const inFolder = (folder, names) => names.match(/\S+/g).map((name) => `${folder}/${name}.js`);

// With `checkJs` on for all, tsc would also check each older file that a new one imports.
const typeChecked = {
  create: (context) => ({
    Program(node) {
      if (!/^\/\/ @ts-check\s/.test(context.sourceCode.text))
        context.report({ node, message: "Start the file with '// @ts-check', so tsc checks it." });
    },
  }),
};

export default [
  {
    ignores: [
      ".*/",
      "build/",
      "dist/",
      "integrations/vscode/extension.js",
      ...inFolder("studio/viewer/web", OLDER_IN_VIEWER),
      ...inFolder("studio/editor/web", OLDER_IN_EDITOR),
    ],
  },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    plugins: { pardner: { rules: { "type-checked": typeChecked } } },
    rules: { "pardner/type-checked": "error", eqeqeq: "error", "prefer-const": "error" },
  },
];
