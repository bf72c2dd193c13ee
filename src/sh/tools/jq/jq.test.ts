import { expect, test } from 'vitest';
import { Bench } from '../../testing';

type Row = [input: string, stdout: string, stderr?: string, exitCode?: number];

const DOCUMENT =
  '{"items":[{"m":{"name":"a-1","l":{"x.y/z":"1","app":"a"}},"s":{"n":2,"t":[{"key":"k","effect":"E"}]}},{"m":{"name":"b-2","l":{}},"s":{"n":1}}],"k":"L"}';

// Each row of the first two tables is what jq 1.6 printed.
test.each<Row>([
  [
    'del(.k, .items[0].s)',
    '{"items":[{"m":{"name":"a-1","l":{"x.y/z":"1","app":"a"}}},{"m":{"name":"b-2","l":{}},"s":{"n":1}}]}\n',
  ],
  [
    'del(.k)',
    '{"items":[{"m":{"name":"a-1","l":{"x.y/z":"1","app":"a"}},"s":{"n":2,"t":[{"key":"k","effect":"E"}]}},{"m":{"name":"b-2","l":{}},"s":{"n":1}}]}\n',
  ],
  ['.k = {a: 1} | del(.k.a, .items)', '{"k":{}}\n'],
  ['del(.items[].m.l, .items[].s)', '{"items":[{"m":{"name":"a-1"}},{"m":{"name":"b-2"}}],"k":"L"}\n'],
  ['.items[0] | del(.m.name,.m.l["x.y/z"])', '{"m":{"l":{"app":"a"}},"s":{"n":2,"t":[{"key":"k","effect":"E"}]}}\n'],
  ['.items[0] | del(.m | .name, .l)', '{"m":{},"s":{"n":2,"t":[{"key":"k","effect":"E"}]}}\n'],
  [
    'del(.items[] | select(.s.n == 1))',
    '{"items":[{"m":{"name":"a-1","l":{"x.y/z":"1","app":"a"}},"s":{"n":2,"t":[{"key":"k","effect":"E"}]}}],"k":"L"}\n',
  ],
  ['del(.items[0,1].m)', '{"items":[{"s":{"n":2,"t":[{"key":"k","effect":"E"}]}},{"s":{"n":1}}],"k":"L"}\n'],
  ['.items[0].m | del(.l."x.y/z")', '{"name":"a-1","l":{"app":"a"}}\n'],
  [
    'del(.nope.a)',
    '{"items":[{"m":{"name":"a-1","l":{"x.y/z":"1","app":"a"}},"s":{"n":2,"t":[{"key":"k","effect":"E"}]}},{"m":{"name":"b-2","l":{}},"s":{"n":1}}],"k":"L"}\n',
  ],
  [
    '.items[].s.n |= . + 1',
    '{"items":[{"m":{"name":"a-1","l":{"x.y/z":"1","app":"a"}},"s":{"n":3,"t":[{"key":"k","effect":"E"}]}},{"m":{"name":"b-2","l":{}},"s":{"n":2}}],"k":"L"}\n',
  ],
  [
    '.items[0].s.t += [{"operator":"Exists"}]',
    '{"items":[{"m":{"name":"a-1","l":{"x.y/z":"1","app":"a"}},"s":{"n":2,"t":[{"key":"k","effect":"E"},{"operator":"Exists"}]}},{"m":{"name":"b-2","l":{}},"s":{"n":1}}],"k":"L"}\n',
  ],
  [
    '(.items[] | select(.m.name=="b-2") | .s.n) = 5',
    '{"items":[{"m":{"name":"a-1","l":{"x.y/z":"1","app":"a"}},"s":{"n":2,"t":[{"key":"k","effect":"E"}]}},{"m":{"name":"b-2","l":{}},"s":{"n":5}}],"k":"L"}\n',
  ],
  [
    '(.k, .j) = 1',
    '{"items":[{"m":{"name":"a-1","l":{"x.y/z":"1","app":"a"}},"s":{"n":2,"t":[{"key":"k","effect":"E"}]}},{"m":{"name":"b-2","l":{}},"s":{"n":1}}],"k":1,"j":1}\n',
  ],
  [
    '.items[1].s.t[0].key = "z"',
    '{"items":[{"m":{"name":"a-1","l":{"x.y/z":"1","app":"a"}},"s":{"n":2,"t":[{"key":"k","effect":"E"}]}},{"m":{"name":"b-2","l":{}},"s":{"n":1,"t":[{"key":"z"}]}}],"k":"L"}\n',
  ],
  [
    '.items[].s.t //= []',
    '{"items":[{"m":{"name":"a-1","l":{"x.y/z":"1","app":"a"}},"s":{"n":2,"t":[{"key":"k","effect":"E"}]}},{"m":{"name":"b-2","l":{}},"s":{"n":1,"t":[]}}],"k":"L"}\n',
  ],
  ['.items |= map(.m.name)', '{"items":["a-1","b-2"],"k":"L"}\n'],
  ['.items[] | {name: .m.name, t: [.s.t[]?.key]}', '{"name":"a-1","t":["k"]}\n{"name":"b-2","t":[]}\n'],
  ['.items[] | .s.t[]', '{"key":"k","effect":"E"}\n', 'jq: error (at <stdin>:1): Cannot iterate over null (null)\n', 5],
  ['.items[] | select(.s.t) | .m.name', '"a-1"\n'],
  ['.items[] | select(.s.t == null or (.s.t | any(.effect == "E") | not)) | .m.name', '"b-2"\n'],
  [
    '.items[] | select(.m.name | test("^a") and startswith("a") and contains("-")) | .m.l | to_entries[] | "\\(.key)=\\(.value)"',
    '"x.y/z=1"\n"app=a"\n',
  ],
  ['.items | group_by(.s.n) | map({n: .[0].s.n, c: length})', '[{"n":1,"c":1},{"n":2,"c":1}]\n'],
  ['.items | map({(.m.name): .s.n}) | add', '{"a-1":2,"b-2":1}\n'],
  ['[.items[].m.name] - ["a-1"]', '["b-2"]\n'],
  [
    '[.items[].s.n] | min, max, unique, (add/length), sort, reverse, first, last',
    '1\n2\n[1,2]\n1.5\n[1,2]\n[1,2]\n2\n1\n',
  ],
  [
    '.items[] | [.m.name, .s.n, null] | @csv, @tsv, join(" ")',
    '"\\"a-1\\",2,"\n"a-1\\t2\\t"\n"a-1 2 "\n"\\"b-2\\",1,"\n"b-2\\t1\\t"\n"b-2 1 "\n',
  ],
  [
    '.items[0].m.l | with_entries(select(.key | startswith("x"))), keys_unsorted, map_values(1), length',
    '{"x.y/z":"1"}\n["x.y/z","app"]\n{"x.y/z":1,"app":1}\n2\n',
  ],
  ['.items[0].m.l["x.y/z"], .items[0].m.l."x.y/z", .items[-1].m.name, .items[:1][0].s.n', '"1"\n"1"\n"b-2"\n2\n'],
  [
    '.items[] | .m.name as $n | .s | if .n > 1 then "\\($n) many" elif .n == 1 then $n else empty end',
    '"a-1 many"\n"b-2"\n',
  ],
  ['[.. | .key? // empty], [paths | join(".")][0:3], [leaf_paths] | length', '1\n3\n9\n'],
  ['reduce .items[] as $i ({}; .[$i.m.name] += $i.s.n)', '{"a-1":2,"b-2":1}\n'],
  [
    '.items[0].m.name | split("-"), ascii_upcase, sub("-.*";""), gsub("[a1]";"_"), ltrimstr("a"), .[0:1], capture("(?<x>\\\\d)"), @base64, (@base64|@base64d), @sh, @json',
    '["a","1"]\n"A-1"\n"a"\n"_-_"\n"-1"\n"a"\n{"x":"1"}\n"YS0x"\n"a-1"\n"\'a-1\'"\n"\\"a-1\\""\n',
  ],
  ['.items[0] | {m, n: .s.n} * {m: {z: 1}}', '{"m":{"name":"a-1","l":{"x.y/z":"1","app":"a"},"z":1},"n":2}\n'],
  ['.items[] | select(.m.name | IN("a-1","c")) | .s | tojson | fromjson', '{"n":2,"t":[{"key":"k","effect":"E"}]}\n'],
  [
    '.items | any(.[]; .s.n == 2), all(.[]; .s.t), (map(.m.name) | index("b-2")), min_by(.s.n).m.name, unique_by(.k)[0].s.n',
    'true\nfalse\n1\n"b-2"\n2\n',
  ],
  ['"2025-01-02T03:04:05Z" | fromdate, (fromdateiso8601 | todate)', '1735787045\n"2025-01-02T03:04:05Z"\n'],
  ['"100m" | rtrimstr("m") | tonumber | . * 2 | tostring', '"200"\n'],
  [
    '.items[0] | walk(if type == "object" then del(.l) else . end)',
    '{"m":{"name":"a-1"},"s":{"n":2,"t":[{"key":"k","effect":"E"}]}}\n',
  ],
  ['.items[] | .m.name + ": " + (.s.n|tostring)', '"a-1: 2"\n"b-2: 1"\n'],
  ['.items[] | .m.name + .s.n', '', 'jq: error (at <stdin>:1): string ("a-1") and number (2) cannot be added\n', 5],
  ['.k.a', '', 'jq: error (at <stdin>:1): Cannot index string with string "a"\n', 5],
  ['.items.name', '', 'jq: error (at <stdin>:1): Cannot index array with string "name"\n', 5],
  [
    '.items[0] | {"a": .m.name, "b c": .s.n, k: .nope}, getpath(["s","n"]), has("m"), (.s.t | length)',
    '{"a":"a-1","b c":2,"k":null}\n2\ntrue\n1\n',
  ],
  ['try error("x") catch ., (.items[0] as {m: {name: $n}} | $n), limit(1; .items[].m.name)', '"x"\n"a-1"\n"a-1"\n'],
  ['.items[0] | to_entries | map(.key), (.[0] | .value | type)', '["m","s"]\n"object"\n'],
  [
    '.items[0].m |= {name}',
    '{"items":[{"m":{"name":"a-1"},"s":{"n":2,"t":[{"key":"k","effect":"E"}]}},{"m":{"name":"b-2","l":{}},"s":{"n":1}}],"k":"L"}\n',
  ],
  ['.items[] | .s | {n} + (if .t then {t: 1} else {} end)', '{"n":2,"t":1}\n{"n":1}\n'],
])('%s', async (...[filter, stdout, stderr = '', exitCode = 0]) => {
  expect(await new Bench().run(`echo '${DOCUMENT}' | jq -c '${filter}'`)).toEqual({ stdout, stderr, exitCode });
});

test.each<Row>([
  [
    'echo \'1 "a b" [2]{"a":null} null\' | jq -c .; printf \'a\\nb\' | jq -R .; seq 3 | jq -s add; seq 2 | jq -Rs .; echo \'"a" "b"\' | jq -j .',
    '1\n"a b"\n[2]\n{"a":null}\nnull\n"a"\n"b"\n6\n"1\\n2\\n"\nab',
  ],
  [
    "(echo -n '{\"a\":\"}'; sleep 0.1; echo '\"}') | jq .a; echo '{\"a\":1}' > f; jq --argjson n 2 '.a + $n' f; X=y jq -nr 'env.X, $ENV.X'",
    '"}"\n3\ny\ny\n',
  ],
  [
    'jq -nc \'[range(3)] | .[1:] = [9], del(.[0,2]), (.[] |= select(. != 7)), (map(tostring) | join("-")), .[-1], -.[1], ([., [[4]]] | flatten)\'',
    '[0,9]\n[1]\n[0,1,2]\n"0-1-2"\n2\n-1\n[0,1,2,4]\n',
  ],
  [
    'jq -nc \'def twice($x; f): $x | f | f; twice(2; . * .), ({} | .a.b += [1]), ("\\(1,2)\\(3,4)"), {a: (1,2)}, ([1,2] as [$a, $b] | $a / $b), @sh "echo \\("a b")"\'',
    '16\n{"a":{"b":[1]}}\n"13"\n"23"\n"14"\n"24"\n{"a":1}\n{"a":2}\n0.5\n"echo \'a b\'"\n',
  ],
  [
    "jq -n '1 / 1 | . / (. - 1)'",
    '',
    'jq: error (at <unknown>): number (1) and number (0) cannot be divided because the divisor is zero\n',
    5,
  ],
  ["jq -n '{} | keys[0] | ascii_downcase' 2>/dev/null", '', '', 5],
  ["jq -n '.[' 2>/dev/null; echo $?; jq -n nope 2>/dev/null; echo $?", '3\n3\n'],
  ['jq . nope 2>/dev/null; echo $?', '2\n'],
])('%s', async (...[script, stdout, stderr = '', exitCode = 0]) => {
  expect(await new Bench().run(script)).toEqual({ stdout, stderr, exitCode });
});

test.each(['def f: f; f', '[range(1e12)]', '"a" | recurse(. + .) | empty'])('stops %s at a limit', async (filter) => {
  expect((await new Bench().run(`jq -n '${filter}'`)).stderr).toContain("stopped at the lab's limit");
});
