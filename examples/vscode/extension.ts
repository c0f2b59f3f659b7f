import { workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(): Promise<void> {
  const command = workspace.getConfiguration("tas-audit").get<string>("path", "tas-audit");
  // A rename edits tests too, so the server must see their unsaved text.
  const tests = ["**/*{test,Test,spec,Spec,IT.,.cy.,.e2e.}*", "**/*{test,tests,Test,Tests,spec,e2e,__tests__}/**", "**/*.{feature,rs}"];
  const documentSelector = [
    ...["markdown", "yaml"].map((language) => ({ scheme: "file", language })),
    ...tests.map((pattern) => ({ scheme: "file", pattern })),
  ];
  client = new LanguageClient("tas-audit", "tas-audit", { command, args: ["lsp"] }, { documentSelector });
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
