// wasm-bindgen writes this module at build time.
export default function start(options: { module_or_path: URL }): Promise<unknown>;

type Axis = { axisLabel: Record<string, unknown>; [key: string]: unknown };
export function option(
  spec: unknown,
  palette: unknown,
): { xAxis: Axis; yAxis: Axis; series: Record<string, unknown>[]; [key: string]: unknown };
