/** From scripts/kernels-plugin.ts. */
declare module 'virtual:kernels' {
  export interface ClassLayout {
    size: number;
    fields: Record<string, { offset: number; type: string }>;
  }
  /** Of every class in kernels/, by its name. */
  export const layouts: Record<string, ClassLayout>;
  /** The byte that says whether the imported memory is shared. */
  export const memoryFlagsAt: number;
  /** The code, deflated, in base64. */
  export const packed: string;
}
