declare module "changedpi" {
  export function changeDpiBlob(image: Blob, dotsPerInch: number): Promise<Blob>;
}
