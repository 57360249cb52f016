/** Who is helping somebody. The rules must hear what becomes of them, since help ends when they leave. */

/** @type {(state: import("../../types/wire").State) => string[]} */
export const helpersIn = ({ climbers }) =>
  Object.values(climbers).flatMap(({ conditions }) =>
    conditions.flatMap(({ source, team }) => (source ? [source, ...team] : team)),
  );
