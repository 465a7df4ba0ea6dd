// BERT in plain loops and double precision: an oracle that shares no code with the graphs.

const sum = (values) => values.reduce((total, value) => total + value, 0);
const dot = (a, b) => sum(a.map((value, at) => value * b[at]));
const plus = (a, b) => a.map((row, token) => row.map((value, at) => value + b[token][at]));

function erf(x) {
  if (Math.abs(x) > 4) return Math.sign(x);
  let term = x;
  let total = 0;
  for (let n = 0; n < 90; n++) {
    total += term / (2 * n + 1);
    term *= (-x * x) / (n + 1);
  }
  return (2 / Math.sqrt(Math.PI)) * total;
}

/** The token states of one sequence, as rows. `tensors` maps names to `{ shape, data }`. */
export function plainBert(tensors, config, ids) {
  const vector = (name) => Array.from(tensors.get(name).data);
  const row = (name, index) => {
    const { shape, data } = tensors.get(name);
    return Array.from(data.slice(index * shape[1], (index + 1) * shape[1]));
  };
  const linear = (rows, name) => {
    const bias = vector(`${name}.bias`);
    const weights = bias.map((_, output) => row(`${name}.weight`, output));
    return rows.map((x) => bias.map((offset, output) => offset + dot(x, weights[output])));
  };
  const normalize = (rows, name) => {
    const [gain, bias] = [vector(`${name}.LayerNorm.weight`), vector(`${name}.LayerNorm.bias`)];
    return rows.map((x) => {
      const mean = sum(x) / x.length;
      const centred = x.map((value) => value - mean);
      const deviation = Math.sqrt(dot(centred, centred) / x.length + config.epsilon);
      return centred.map((value, at) => (value / deviation) * gain[at] + bias[at]);
    });
  };
  const attend = (queries, keys, values) => {
    const size = config.width / config.heads;
    return queries.map((query) =>
      Array.from({ length: config.heads }, (_, head) => {
        const part = (x) => x.slice(head * size, (head + 1) * size);
        const shares = keys.map((key) => Math.exp(dot(part(query), part(key)) / Math.sqrt(size)));
        const mixed = (at) => sum(shares.map((share, token) => share * values[token][at]));
        return part(query).map((_, at) => mixed(head * size + at) / sum(shares));
      }).flat(),
    );
  };

  const lookUp = (table, indexOf) =>
    Array.from(ids, (id, at) => row(`embeddings.${table}_embeddings.weight`, indexOf(id, at)));
  const sums = [
    lookUp('word', (id) => id),
    lookUp('position', (_, at) => config.firstPosition + at),
    lookUp('token_type', () => 0),
  ].reduce(plus);
  let states = normalize(sums, 'embeddings');
  for (let layer = 0; layer < config.layers; layer++) {
    const prefix = `encoder.layer.${layer}`;
    const context = attend(
      ...['query', 'key', 'value'].map((name) =>
        linear(states, `${prefix}.attention.self.${name}`),
      ),
    );
    const close = (x, residual, name) =>
      normalize(plus(linear(x, `${prefix}.${name}.dense`), residual), `${prefix}.${name}`);
    const attended = close(context, states, 'attention.output');
    const expanded = linear(attended, `${prefix}.intermediate.dense`).map((x) =>
      x.map((value) => (value * (1 + erf(value / Math.SQRT2))) / 2),
    );
    states = close(expanded, attended, 'output');
  }
  return states;
}
