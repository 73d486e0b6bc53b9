import type { InitializeParams } from 'vscode-languageserver';
import { DEFAULT_FOLD_LIMIT } from '../features/editor/folding';
import type { InitializationOptions } from '../protocol/editor';

/** What the server has to know of the client at the other end. */
export interface ClientTraits {
  readonly isOwn: boolean;
  readonly foldLimit: number;
  readonly nestsSymbols: boolean;
  readonly servesSettings: boolean;
  readonly reportsFolders: boolean;
}

export function optionsOf({ initializationOptions }: InitializeParams): InitializationOptions {
  return initializationOptions ?? {};
}

export function traitsOf(params: InitializeParams): ClientTraits {
  const { textDocument, workspace } = params.capabilities;
  return {
    isOwn: optionsOf(params).ownClient === true,
    foldLimit: textDocument?.foldingRange?.rangeLimit ?? DEFAULT_FOLD_LIMIT,
    nestsSymbols: textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport ?? false,
    servesSettings: workspace?.configuration ?? false,
    reportsFolders: workspace?.workspaceFolders ?? false,
  };
}
