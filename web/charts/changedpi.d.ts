declare module "changedpi" {
  export function changeDpiBlob(image: Blob, dotsPerInch: number): Promise<Blob>;
  export function changeDpiDataUrl(address: string, dotsPerInch: number): string;
}
