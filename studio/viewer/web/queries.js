// Reads a query's map, and says how one place fared in it. It mirrors heat.py and `Query.verdict`
// in studio/why/, and a browser test holds the two equal.

const LETTERS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const TOP = LETTERS.length - 1;
const MOST_DECIMALS = 3;
const NO_SCORE = "having no score";

/** The query to draw: the one asked about, or pointed at, or that chose the action's place,
 * or else the first. */
export function shownQuery(store) {
  const lines = store.lines(store.node);
  const queries = lines.map((line) => store.agent.queries[line.query]).filter(Boolean);
  const goal = String(lines.find((line) => line.kind === "headline")?.place);
  const chose = queries.find(({ best }) => best[0] && String(placeOf(best[0])) === goal);
  const { node, action } = (store.at && store.asked) ?? {};
  const asked = queries.find((each) => each.node === node && each.action === action);
  return asked ?? store.agent?.queries[store.pointed?.query] ?? chose ?? queries[0] ?? null;
}

/** Each candidate on a query's own map, as {place, test, values, heat, judged}. */
export function cellsOf(query) {
  if (query.cells) return query.cells;
  const { box, places, fates = "", layers, judged = {} } = query.map ?? {};
  let [passed, removed] = [0, 0];
  query.cells = [...fates].flatMap((fate, at) => {
    if (fate === " ") return [];
    const place = box ? [box[0] + (at % box[2]), box[1] + Math.floor(at / box[2])] : places[at];
    if (fate !== ".") {
      const known = Object.entries(judged).flatMap(([name, layer]) => {
        const step = LETTERS.indexOf(layer.letters[removed]);
        return step < 0 ? [] : [[name, valueOf(layer, step)]];
      });
      removed++;
      return [{ place, test: LETTERS.indexOf(fate), judged: known }];
    }
    const steps = layers.map((layer) => LETTERS.indexOf(layer.letters[passed]));
    const isFlat = !layers.length || layers[0].low === layers[0].high;
    passed++;
    const values = layers.map((layer, index) => valueOf(layer, steps[index]));
    return [{ place, test: null, values, heat: isFlat ? 1 : steps[0] / TOP }];
  });
  return query.cells;
}

function valueOf({ low, high }, step) {
  if (step === 0 || step === TOP) return step ? high : low;
  const gap = (high - low) / TOP;
  const middle = low + step * gap;
  for (let decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
    const rounded = Math.floor(middle * 10 ** decimals + 0.5) / 10 ** decimals;
    if (Math.abs(rounded - middle) <= gap / 2) return rounded;
  }
  return middle;
}

export function placeOf({ it }) {
  const place = it?.entity === undefined ? it : it.place;
  return Array.isArray(place) && place.every(isNumber) ? place : null;
}

/** `queries` are all of the companion's. */
export function verdict(queries, query, place) {
  if (query.ruled_out_by)
    return [line("failure", shown(place), `'${query.ruled_out_by}' removed it.`)];
  const isHere = (other) => place.every((part, axis) => part === other?.[axis]);
  const rank = query.best.findIndex((each) => isHere(placeOf(each)));
  if (rank >= 0) return ranked(query, place, rank, query.best[rank].score, query.best[rank].terms);
  const mapped = queries[query.mapped];
  if (mapped && mapped !== query) {
    if (query.unchanged) return verdict(queries, mapped, place);
    const text = "It is not among the best now. On the last map of them all:";
    return [{ ...line("text", "", text), tick: mapped.tick }, ...verdict(queries, mapped, place)];
  }
  const cell = cellsOf(query).find((each) => isHere(each.place));
  if (!cell) return [line("failure", shown(place), whyLeftOut(query, place, isHere))];
  if (cell.test !== null) {
    const [test] = query.tests[cell.test];
    const text = `${test === NO_SCORE ? "Having no score" : `'${test}'`} removed it.`;
    const values = cell.judged.map(([name, value]) => `it.${name}: about ${figure(value)}`);
    return [line("failure", shown(place), text), ...values.map((v) => line("values", "", v, 1))];
  }
  const [score = null, ...terms] = cell.values;
  return ranked(query, place, null, score, terms);
}

function whyLeftOut({ map, candidates, action }, place, isHere) {
  const shunned = map?.shunned?.find(([at]) => isHere(at));
  if (shunned) return `It was no candidate: ${shunned[1]}.`;
  const [near, within] = map?.reach ?? [place, 0];
  if (Math.hypot(...near.map((part, axis) => part - (place[axis] ?? part))) > within)
    return `It was no candidate: it is over ${figure(within)} from ${shown(near)}.`;
  if (map?.places?.length < candidates)
    return "The trace has no word of it, as it lists only some of so many candidates.";
  if (action === null) return "It was not among the candidates.";
  if (!map?.shunned) return "It was no candidate, and this trace does not say why.";
  return `It was no candidate: the game did not offer it for ${action}.`;
}

function ranked(query, place, rank, score, own) {
  const [title, winner, kind] = [shown(place), query.best[0], rank === 0 ? "success" : "failure"];
  if (score === null) {
    const lost = `It passed, but ${shown(winner.it)} came first.`;
    return [line(kind, title, rank === 0 ? "It won, as the first that passed." : lost)];
  }
  const about = rank === null ? "about " : "";
  const terms = query.terms.length > 1 ? query.terms : [];
  let text = `It won, with ${figure(score)}.`;
  if (rank !== 0) {
    text = `It scored ${about}${figure(score)}, to ${figure(winner.score)} for ${shown(winner.it)}.`;
    const term = decisive(terms, own, winner.terms);
    if (score === winner.score) text += " Ties go to the earliest.";
    else if (term) text += ` It fell behind most on '${term}'.`;
  }
  const values = terms.map((term, at) => {
    const beside = rank === 0 ? "" : `, to ${figure(winner.terms[at])}`;
    return line("values", "", `${bare(term)}: ${about}${figure(own[at])}${beside}`, 1);
  });
  return [line(kind, title, text), ...values];
}

function decisive(terms, own, best) {
  if (!terms.length || ![...own, ...best].every(isNumber)) return null;
  const gains = terms.map((term, at) => {
    const lead = (best[at] - own[at]) * (term.startsWith("- ") ? -1 : 1);
    const others = terms[1].startsWith("*") ? own.toSpliced(at, 1) : [];
    return { term, lead, gain: lead * others.reduce((product, each) => product * each, 1) };
  });
  return bare(gains.sort((one, other) => other.gain - one.gain || other.lead - one.lead)[0].term);
}

export function line(kind, title, text, depth = 0) {
  return { kind, title, text, depth, tick: null };
}

function bare(term) {
  return term.replace(/^[-+*] /, "");
}

function isNumber(value) {
  return typeof value === "number";
}

export function figure(value) {
  if (!isNumber(value)) return String(value);
  return value.toFixed(Math.abs(value) < 0.001 ? 9 : MOST_DECIMALS).replace(/\.?0+$/, "");
}

export function shown(value) {
  if (Array.isArray(value)) return `(${value.map((each) => Number(each.toFixed(2))).join(", ")})`;
  return value ? `${value.entity} at ${shown(value.place)}` : "none";
}
