// The terms in which generated.ts describes C's types.

/** A place in the module's memory. 0 is NULL. */
export type Address = number;

export type NumberArray = ArrayBufferView & ArrayLike<number | bigint>;

/** A value on its way in. Members may be left out, and plain arrays stand for typed ones. */
export type Input<T> = T extends bigint
  ? bigint | number
  : T extends ArrayBufferView
    ? ArrayLike<number> | (T extends Uint8Array ? ArrayBuffer : never)
    : T extends (infer Item)[]
      ? readonly Input<Item>[]
      : T extends object
        ? { [Key in keyof T]?: Input<T[Key]> | undefined }
        : T;

/** What a pointer to const takes: one value, several, their bytes, or NULL. */
export type Inputs<T> = Input<T> | readonly Input<T>[] | ArrayBufferView | null;

/** What a function writes through: an array of the right length to fill, its bytes, or NULL. */
export type Outputs<T> = T[] | ArrayBufferView | null;

type ArrayType = (new (
  buffer: ArrayBuffer,
  offset: number,
  length: number,
) => NumberArray) & {
  readonly BYTES_PER_ELEMENT: number;
};

export interface Scalar {
  kind: "scalar";
  size: number;
  type: ArrayType;
  /** The least and the greatest value of an integer. */
  range?: readonly [bigint, bigint];
}

export interface Member {
  layout: Layout;
  offset: number;
  /** Where the struct keeps the length of this list, as 32 bits. */
  countOffset?: number;
  /** Or else the numbers and members whose product is its length. */
  factors?: readonly (number | string)[];
}

export interface Struct<Key extends string = string> {
  kind: "struct" | "union";
  size: number;
  name: string;
  members: Record<Key, Member>;
  /** The function that gives the members that a caller leaves out. Without one they are zero. */
  defaults?: string | undefined;
}

export interface Enumeration<Name extends string = string> {
  kind: "enum";
  size: number;
  values: Record<Name, number>;
  names: Map<number, Name>;
}

export type Layout =
  | Scalar
  | Struct
  | Enumeration
  | { kind: "bool" | "tick" | "text" | "chars"; size: number }
  | { kind: "array"; size: number; item: Layout; length: number }
  | { kind: "pointer"; size: number; item: Layout };

export interface Parameter {
  name: string;
  layout: Layout;
  /** For "in" and "out" it is a pointer, and `layout` is what it points to. */
  passed: "value" | "in" | "out";
}

export interface Prototype {
  result: Layout | "void" | "status";
  parameters: readonly (Parameter | "error")[];
}

function real(type: ArrayType): Scalar {
  return { kind: "scalar", size: type.BYTES_PER_ELEMENT, type };
}

function integer(type: ArrayType, sign: "signed" | "unsigned"): Scalar {
  const count = 1n << BigInt(8 * type.BYTES_PER_ELEMENT);
  const least = sign === "signed" ? -count / 2n : 0n;
  return { ...real(type), range: [least, least + count - 1n] };
}

export const scalar = {
  Float32: real(Float32Array),
  Float64: real(Float64Array),
  Int8: integer(Int8Array, "signed"),
  Uint8: integer(Uint8Array, "unsigned"),
  Int16: integer(Int16Array, "signed"),
  Uint16: integer(Uint16Array, "unsigned"),
  Int32: integer(Int32Array, "signed"),
  Uint32: integer(Uint32Array, "unsigned"),
  BigInt64: integer(BigInt64Array, "signed"),
  BigUint64: integer(BigUint64Array, "unsigned"),
};

export const bool: Layout = { kind: "bool", size: 1 };
/** A uint64_t that is read as a number. */
export const tick: Layout = { kind: "tick", size: 8 };
/** A const char pointer. */
export const text: Layout = { kind: "text", size: 4 };

export function chars(size: number): Layout {
  return { kind: "chars", size };
}

export function array(item: Layout, length: number): Layout {
  return { kind: "array", size: item.size * length, item, length };
}

export function pointer(item: Layout): Layout {
  return { kind: "pointer", size: 4, item };
}

export function enumeration<Name extends string>(values: Record<Name, number>): Enumeration<Name> {
  const names = new Map((Object.keys(values) as Name[]).map((name) => [values[name], name]));
  return { kind: "enum", size: 4, values, names };
}

export function struct<Key extends string>(
  name: string,
  size: number,
  members: Record<Key, Member>,
  defaults?: string,
): Struct<Key> {
  return { kind: "struct", size, name, members, defaults };
}

export function union(name: string, size: number, members: Record<string, Member>): Struct {
  return { kind: "union", size, name, members };
}
