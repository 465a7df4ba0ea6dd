/** A pretrained encoder as Hugging Face lays it out: configuration, tokenizer and weights. */
export interface EncoderFiles {
  /** The name on the hub, or the folder's own name. */
  readonly name: string;
  /** The hub commit that the files are from. Absent for a folder, which nobody else can fetch. */
  readonly revision?: string;
  /** By file name, such as `config.json`. */
  readonly files: ReadonlyMap<string, Blob>;
}
