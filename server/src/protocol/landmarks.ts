import { RequestType } from 'vscode-languageserver-protocol';
import type { LogParams } from './editor';

/** How two lines of a log started. A log that has only grown still has them; one that was rotated or edited has not. */
export type Landmarks = readonly { readonly line: number; readonly start: string }[];

export const LandmarksRequest = new RequestType<LogParams, Landmarks, void>('infralog/landmarks');

/** Whether the log's lines still have the numbers that they had then. */
export const HasLandmarksRequest = new RequestType<LogParams & { readonly landmarks: Landmarks }, boolean, void>(
  'infralog/hasLandmarks',
);
