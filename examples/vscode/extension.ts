import { workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(): Promise<void> {
  const command = workspace.getConfiguration("tas-audit").get<string>("path", "tas-audit");
  const documentSelector = ["markdown", "yaml"].map((language) => ({ scheme: "file", language }));
  client = new LanguageClient("tas-audit", "tas-audit", { command, args: ["lsp"] }, { documentSelector });
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
