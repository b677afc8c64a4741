// Starts `pardner lsp` for YAML files. All that it knows of Pardner is in that server.

const { commands, window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client = null;
let watcher = null;

async function start() {
  await deactivate();
  const settings = workspace.getConfiguration("pardner");
  const command = settings.get("command");
  client = new LanguageClient(
    "pardner",
    "Pardner",
    { command, args: ["lsp"] },
    {
      documentSelector: [{ language: "yaml" }],
      initializationOptions: { plugins: settings.get("plugins") },
      synchronize: { fileEvents: watcher },
    },
  );
  try {
    await client.start();
  } catch {
    const cure = "Set pardner.command to the full path of pardner in your user settings.";
    window.showErrorMessage(`Could not run '${command} lsp'. ${cure}`);
  }
}

function activate({ subscriptions }) {
  watcher = workspace.createFileSystemWatcher("**/*.{yaml,yml,csv}");
  subscriptions.push(
    watcher,
    commands.registerCommand("pardner.restart", start),
    workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("pardner") && start()),
  );
  return start();
}

async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

module.exports = { activate, deactivate };
