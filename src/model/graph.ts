/**
 * A graph is a web of values. A value is an input, a constant, or a result of an ONNX operator on
 * other values. `writeGraph` writes as much of the web as the outputs need.
 */
import { create, toBinary, type MessageInitShape } from '@bufbuild/protobuf';
import {
  AttributeProto_AttributeType as AttributeType,
  ModelProtoSchema,
  TensorProto_DataType as DataType,
  type AttributeProtoSchema,
  type NodeProtoSchema,
  type ValueInfoProtoSchema,
} from 'onnx-buf';
import { joinChunks } from '../formats/input-file.ts';

type Data = Float32Array | Int8Array | BigInt64Array;
/** Dimensions that vary from run to run have names. */
type Shape = readonly (number | string)[];
type Attributes = Readonly<Record<string, number | readonly number[] | { float: number }>>;

export interface Operator {
  /** With `com.microsoft.` in front for ONNX Runtime's own. */
  readonly type: string;
  readonly inputs: readonly (Value | undefined)[];
  readonly attributes: Attributes;
  readonly results: readonly Value[];
}

export interface Value {
  readonly input?: { readonly name: string; readonly shape?: Shape; readonly integer?: boolean };
  /** Weights are loaded one at a time, as the graph is written. */
  readonly constant?: { readonly shape: readonly number[]; load(): Promise<Data> | Data };
  readonly operator?: Operator;
  /** ONNX's checker wants an output to declare one, though ONNX Runtime does not. */
  shape?: Shape;
}

const RUNTIME_DOMAIN = 'com.microsoft';
const OPSET = 20n;
const IR_VERSION = 9n;

export function input(name: string, shape?: Shape, integer = false): Value {
  return { input: { name, shape, integer } };
}

export function constant(shape: readonly number[], load: () => Promise<Data> | Data): Value {
  return { constant: { shape, load } };
}

export function scalar(value: number): Value {
  return constant([], () => Float32Array.of(value));
}

export function integers(values: readonly number[]): Value {
  return constant([values.length], () => BigInt64Array.from(values, BigInt));
}

export function applyMany(
  count: number,
  type: string,
  inputs: Operator['inputs'],
  attributes: Attributes = {},
): Value[] {
  const results: Value[] = [];
  const operator = { type, inputs, attributes, results };
  while (results.length < count) results.push({ operator });
  return results;
}

export function apply(type: string, inputs: Operator['inputs'], attributes?: Attributes): Value {
  return applyMany(1, type, inputs, attributes)[0];
}

export function cast(x: Value, to: 'FLOAT' | 'FLOAT16'): Value {
  return apply('Cast', [x], { to: DataType[to] });
}

/** Every value that `outputs` need, sources first. The walk does not go behind an `isGiven` value. */
export function valuesBehind(
  outputs: Iterable<Value>,
  isGiven: (value: Value) => boolean = () => false,
): Set<Value> {
  const seen = new Set<Value>();
  const visit = (value: Value | undefined): void => {
    if (!value || seen.has(value)) return;
    if (!isGiven(value)) value.operator?.inputs.forEach(visit);
    seen.add(value);
  };
  for (const output of outputs) visit(output);
  return seen;
}

/** An ONNX model. `given` names values that another graph computed, which become inputs here. */
export async function writeGraph(
  outputs: ReadonlyMap<Value, string>,
  given: ReadonlyMap<Value, string> = new Map(),
): Promise<Uint8Array<ArrayBuffer>> {
  const names = new Map([...outputs, ...given]);
  const nameOf = (value: Value | undefined): string => {
    if (!value) return '';
    if (!names.has(value)) names.set(value, value.input?.name ?? `v${names.size}`);
    return names.get(value)!;
  };
  const values = [...valuesBehind(outputs.keys(), (value) => given.has(value))];
  const operators = new Set(values.flatMap((v) => (given.has(v) ? [] : (v.operator ?? []))));
  const nodes = [...operators].map((operator) => describeOperator(operator, nameOf));
  const describe = (value: Value): MessageInitShape<typeof ValueInfoProtoSchema> =>
    describeValue(nameOf(value), value.input ?? value);
  const parts = [
    encode({
      irVersion: IR_VERSION,
      producerName: 'shinra-studio',
      opsetImport: [
        { domain: '', version: OPSET },
        ...(nodes.some((node) => node.domain) ? [{ domain: RUNTIME_DOMAIN, version: 1n }] : []),
      ],
      graph: {
        name: 'graph',
        node: nodes,
        input: values.filter((value) => value.input || given.has(value)).map(describe),
        output: [...outputs.keys()].map(describe),
      },
    }),
  ];
  // Joined protobuf messages merge, so each weight is encoded alone and never copied with the rest.
  for (const value of values) {
    if (!value.constant) continue;
    const data = await value.constant.load();
    const tensor = {
      name: nameOf(value),
      dims: value.constant.shape.map(BigInt),
      dataType: dataTypeOf(data),
      rawData: new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength),
    };
    parts.push(encode({ graph: { initializer: [tensor] } }));
  }
  return joinChunks(parts);
}

function encode(model: MessageInitShape<typeof ModelProtoSchema>): Uint8Array {
  return toBinary(ModelProtoSchema, create(ModelProtoSchema, model));
}

function dataTypeOf(data: Data): DataType {
  if (data instanceof Float32Array) return DataType.FLOAT;
  return data instanceof Int8Array ? DataType.INT8 : DataType.INT64;
}

function describeOperator(
  { type, inputs, attributes, results }: Operator,
  nameOf: (value: Value | undefined) => string,
): MessageInitShape<typeof NodeProtoSchema> {
  const dot = type.lastIndexOf('.');
  return {
    opType: type.slice(dot + 1),
    domain: dot < 0 ? '' : type.slice(0, dot),
    input: inputs.map(nameOf),
    output: results.map(nameOf),
    attribute: Object.entries(attributes).map(([name, value]) => describeAttribute(name, value)),
  };
}

function describeAttribute(
  name: string,
  value: Attributes[string],
): MessageInitShape<typeof AttributeProtoSchema> {
  if (typeof value === 'number') return { name, type: AttributeType.INT, i: BigInt(value) };
  if ('float' in value) return { name, type: AttributeType.FLOAT, f: value.float };
  return { name, type: AttributeType.INTS, ints: value.map(BigInt) };
}

function describeValue(
  name: string,
  declared: { readonly shape?: Shape; readonly integer?: boolean },
): MessageInitShape<typeof ValueInfoProtoSchema> {
  const dim = declared.shape?.map((size) => ({
    value:
      typeof size === 'string'
        ? { case: 'dimParam' as const, value: size }
        : { case: 'dimValue' as const, value: BigInt(size) },
  }));
  const elemType = declared.integer ? DataType.INT64 : DataType.FLOAT;
  return {
    name,
    type: { value: { case: 'tensorType', value: { elemType, shape: dim && { dim } } } },
  };
}
