declare module "changedpi" {
  export function changeDpiDataUrl(address: string, dotsPerInch: number): string;
}
