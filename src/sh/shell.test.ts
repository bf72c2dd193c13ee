import { expect, test } from 'vitest';
import { Bench } from './testing';

type Row = [input: string, stdout: string, stderr?: string, exitCode?: number];

// Each row is what bash 5.2 with GNU's tools printed.
test.each<Row>([
  [
    'a=(x "y z" w); echo ${#a[@]} "${a[1]}" ${a[@]:1} ${a[-1]}; for i in "${!a[@]}"; do echo $i; done',
    '3 y z y z w w\n0\n1\n2\n',
  ],
  ['declare -A m=([a]=1); m[b]=2; echo ${m[a]}${m[b]} ${#m[@]}', '12 2\n'],
  [
    'p=pod/agent-x7.log; echo ${p#*/} ${p%.*} ${p##*-} ${p/agent/x} ${p^^} ${p:4:5} ${#p}',
    'agent-x7.log pod/agent-x7 x7.log pod/x-x7.log POD/AGENT-X7.LOG agent 16\n',
  ],
  ['echo ${u:-a} ${u:=b} $u ${u:+c}; echo ${v:?is needed}', 'a b b c\n', 'bash: line 1: v: is needed\n', 127],
  [
    'echo {1..3} {a,b}-{x,y} {01..10..3} $((7/2)) $((2**10 % 7)) $((1<2?4:5))',
    '1 2 3 a-x a-y b-x b-y 01 04 07 10 3 2 4\n',
  ],
  ['for ((i=0;i<3;i++)); do ((i==1)) && continue; echo $i; done', '0\n2\n'],
  ['i=0; until [ $i -ge 2 ]; do i=$((i+1)); done; echo $i', '2\n'],
  ['case worker2 in *control*) echo cp;; worker|worker[0-9]) echo w;; esac', 'w\n'],
  ['[[ abc12 =~ ^([a-z]+)([0-9]+)$ ]] && echo ${BASH_REMATCH[2]}; [[ a == a* && ! -e nope ]]; echo $?', '12\n0\n'],
  ['f() { local x=$1; shift; echo "$x|$*|$#"; return 3; }; f a b c; echo $?', 'a|b c|2\n3\n'],
  ['printf \'a b c\\nd e\\n\' | while read -r x rest; do echo "$rest:$x"; done', 'b c:a\ne:d\n'],
  ['IFS=, read -ra parts <<< "a,b,,c"; echo ${#parts[@]} "${parts[3]}"', '4 c\n'],
  ["mapfile -t l < <(printf 'a\\nb\\n'); echo ${l[1]}", 'b\n'],
  ['set -o pipefail; false | true; echo $? ${PIPESTATUS[@]}; (exit 2) | true; echo ${PIPESTATUS[@]}', '1 1 0\n2 0\n'],
  ['set -e; false || echo kept; false; echo lost', 'kept\n', '', 1],
  ['set -u; echo $nope', '', 'bash: line 1: nope: unbound variable\n', 127],
  ['set -x; a=1; echo "b c" $a', 'b c 1\n', "+ a=1\n+ echo 'b c' 1\n", 0],
  ["trap 'echo bye' EXIT; echo hi", 'hi\nbye\n'],
  ['(sleep 1; echo late) & echo early; wait $!; echo $?', 'early\nlate\n0\n'],
  ['sleep 5 & kill $!; wait $! 2>/dev/null; echo $?', '143\n'],
  ['timeout 1 sleep 5; echo $?', '124\n'],
  ['{ echo a; echo b >&2; } 2>&1 >/dev/null | tr a-z A-Z', 'B\n'],
  ['echo a > f; echo b >> f; cat < f; cat nope 2>/dev/null || echo $?', 'a\nb\n1\n'],
  ['exec 3> f; echo x >&3; exec 3>&-; cat f', 'x\n'],
  ["printf '%-8s|%5d|%05.1f|%x|%q|%b\\n' ab 42 3.14159 255 'a b' 'x\\ty'", 'ab      |   42|003.1|ff|a\\ b|x\ty\n'],
  ["printf '%s=%s\\n' a 1 b; printf -v x '%03d' 7; echo $x", 'a=1\nb=\n007\n'],
  ["echo -e 'a\\tb'; echo -n c; echo $'d\\x41'; echo 'e\\n'", 'a\tb\ncdA\ne\\n\n'],
  ['touch a.yaml b.yaml .c.yaml; echo *.yaml *.json ?.y[a]ml', 'a.yaml b.yaml *.json a.yaml b.yaml\n'],
  ['nope', '', 'bash: line 1: nope: command not found\n', 127],
  ['./nope.sh', '', 'bash: line 1: ./nope.sh: No such file or directory\n', 127],
  [
    "echo 'echo $0 $1' > s.sh; ./s.sh; chmod +x s.sh; ./s.sh a; bash s.sh b",
    './s.sh a\ns.sh b\n',
    'bash: line 1: ./s.sh: Permission denied\n',
    0,
  ],
  ['cd nope', '', 'bash: line 1: cd: nope: No such file or directory\n', 1],
  ['mkdir -p a/b; cd a/b; cd ..; basename $PWD; cd - >/dev/null; basename $(pwd)', 'a\nb\n'],
  ["x=1; (x=2); echo $x; export y=3; sh -c 'echo $x$y'; z=4 env | grep ^z=", '1\n3\nz=4\n'],
  ['while getopts a:b o -a 1 -b; do echo $o$OPTARG; done', 'a1\nb\n'],
  ['command -v cd; type -t echo; command -v nope || echo none', 'cd\nbuiltin\nnone\n'],
  ['eval \'x="a b"\'; n=x; echo "${!n}" `echo c`', 'a b c\n'],
  ['[ 1 -eq a ]', '', 'bash: line 1: [: a: integer expression expected\n', 2],
  ['[ a = ]', '', 'bash: line 1: [: a: unary operator expected\n', 2],
  [
    "printf 'b 2\\na 10\\nc 1\\n' | sort -k2 -n; printf 'b\\na\\nb\\n' | sort | uniq -c | sort -rn",
    'c 1\nb 2\na 10\n      2 b\n      1 a\n',
  ],
  [
    "printf '1.10\\n1.9\\n' | sort -V; printf '1G\\n5M\\n' | sort -h; printf 'a:2\\nb:1\\n' | sort -t: -k2,2",
    '1.9\n1.10\n5M\n1G\nb:1\na:2\n',
  ],
  [
    'seq 5 | head -n -3; seq 5 | tail -n +4; seq 5 | tail -1; seq -s, 3; seq -w 8 10',
    '1\n2\n4\n5\n5\n1,2,3\n08\n09\n10\n',
  ],
  ["printf 'a b\\nc\\n' | wc; printf 'a\\n' > f; wc -l f; wc -c < f", '      2       3       6\n1 f\n2\n'],
  [
    "echo a:b:c | cut -d: -f2-; echo abcdef | cut -c2-3; echo 'a  b' | tr -s ' '; echo abc | tr -d b; echo abc | rev",
    'b:c\nbc\na b\nac\ncba\n',
  ],
  [
    "seq 9 | grep -A1 -B1 -n 5; seq 20 | grep -c 1; seq 3 | grep -vE '1|3'; echo Ab | grep -io a; seq 3 | grep 7; echo $?",
    '4-4\n5:5\n6-6\n11\n2\nA\n1\n',
  ],
  [
    "echo 'a foo b' | grep -w --color=never foo; seq 3 | grep -m1 -e 2 -e 3; echo a.b | grep -F . ; echo x=1 | grep -oP '(?<=x=)\\d'",
    'a foo b\n2\na.b\n1\n',
  ],
  [
    'mkdir d; echo hit > d/f; grep -r hit d; grep -l hit d/f; grep hit nope',
    'd/f:hit\nd/f\n',
    'grep: nope: No such file or directory\n',
    2,
  ],
  [
    "seq 5 | sed -n '2,3p'; echo abc | sed -E 's/(a)(b)/\\2\\1/'; seq 3 | sed '2d;$a end'; seq 2 | sed '1i top'",
    '2\n3\nbac\n1\n3\nend\ntop\n1\n2\n',
  ],
  [
    "printf 'a:\\n  b: 1\\n' > f; sed -i '/b:/a\\  c: 2' f; sed -i.bak 's|1|3|g' f; cat f f.bak",
    'a:\n  b: 3\n  c: 2\na:\n  b: 1\n  c: 2\n',
  ],
  ["printf 'a:\\n  b: 1\\n' | sed 's/^  b: 1/&\\n  c: 2/'", 'a:\n  b: 1\n  c: 2\n'],
  [
    "printf 'N R\\na 1\\nb 2\\n' | awk 'NR>1 {s+=$2; printf \"%-3s%d\\n\", $1, $2} END {print s, NR}'",
    'a  1\nb  2\n3 3\n',
  ],
  ["echo a/b | awk -F/ -v p=x '{print p $NF, length($0), toupper($1)}'", 'xb 3 A\n'],
  ["printf 'a\\nb\\na\\n' | awk '{c[$1]++} END {for (k in c) print k, c[k]}' | sort", 'a 2\nb 1\n'],
  ['echo \'{"a":[{"n":"x","v":1},{"n":"y"}]}\' | jq -r \'.a[] | select(.v) | "\\(.n)=\\(.v)"\'', 'x=1\n'],
  [
    'echo \'{"b":1,"a":{"c":[]}}\' | jq -S .; echo \'{"a":1}\' | jq -c \'to_entries, keys, has("b")\'; echo null | jq -e .',
    '{\n  "a": {\n    "c": []\n  },\n  "b": 1\n}\n[{"key":"a","value":1}]\n["a"]\nfalse\nnull\n',
    '',
    1,
  ],
  [
    "echo '[{\"k\":2},{\"k\":1}]' | jq -c 'sort_by(.k) | map(.k) | add, length'; jq -n --arg a b '{$a}'",
    '3\n2\n{\n  "a": "b"\n}\n',
  ],
  [
    'echo a b c | xargs -n1 echo x; seq 2 | xargs -I{} echo {}-{}; true | xargs -r echo none; seq 3 | xargs',
    'x a\nx b\nx c\n1-1\n2-2\n1 2 3\n',
  ],
  [
    'echo -n secret | base64; echo c2VjcmV0 | base64 -d; echo; echo a | md5sum; echo a | sha256sum | cut -c1-8',
    'c2VjcmV0\nsecret\n60b725f10c9c85c70d97880dfe8191b3  -\n87428fc5\n',
  ],
  [
    'seq 3 > a; seq 2 4 > b; diff a b; echo $?; comm -12 a b; paste a b; paste -sd, a',
    '1d0\n< 1\n3a3\n> 4\n1\n2\n3\n1\t2\n2\t3\n3\t4\n1,2,3\n',
  ],
  [
    'seq 3 > a; seq 2 4 > b; diff -u a b | tail -n +3; diff -q a b; cmp a b; cmp -s a a; echo $?',
    '@@ -1,3 +1,3 @@\n-1\n 2\n 3\n+4\nFiles a and b differ\na b differ: byte 1, line 1\n0\n',
  ],
  [
    "seq 2 | tee f | tac; nl f; cat -n f; printf 'a\\t\\r\\n' | cat -A",
    '2\n1\n     1\t1\n     2\t2\n     1\t1\n     2\t2\na^I^M$\n',
  ],
  [
    "mkdir d; touch d/a d/b.yaml; find d -name '*.yaml'; ls d; ls -a d; rm d; rmdir d; rm -r d; ls d",
    'd/b.yaml\na\nb.yaml\n.\n..\na\nb.yaml\n',
    "rm: cannot remove 'd': Is a directory\nrmdir: failed to remove 'd': Directory not empty\nls: cannot access 'd': No such file or directory\n",
    2,
  ],
  [
    'touch a; cp a b; mv b c; ln -s c l; readlink l; ls; cp nope x',
    'c\na\nc\nl\n',
    "cp: cannot stat 'nope': No such file or directory\n",
    1,
  ],
  [
    "date -u -d @86400 +'%F %T %s %a %b'; date -u -d '2025-01-02T03:04:05Z' +%s; date -u -d @0 -Iseconds",
    '1970-01-02 00:00:00 86400 Fri Jan\n1735787045\n1970-01-01T00:00:00+00:00\n',
  ],
  ['expr 1 + 2; basename /a/b.yaml .yaml; dirname /a/b; yes | head -2', '3\nb\n/a\ny\ny\n'],
  ['echo "a" \'b\' \\"c\\" "$(echo "d  e")" a\\ b "\\$x" # comment', 'a b "c" d  e a b $x\n'],
  ['x=$(printf \'a\\n\\n\'); echo "[$x]"; x=$(exit 4); echo $?', '[a]\n4\n'],
  [
    'let n=2+3; ((n+=1)); declare -i k=n*2; echo $n $k; readonly r=1; r=2',
    '6 12\n',
    'bash: line 1: r: readonly variable\n',
    1,
  ],
  ['true && false || echo a; ! true; echo $?', 'a\n1\n'],
  [
    "printf 'a\\nb\\n' | tr '\\n' ' '; printf 'a,b' | tr , '\\n'; echo ABC | tr '[:upper:]' '[:lower:]'",
    'a b a\nbabc\n',
  ],
  [
    "printf 'a\\na\\nb\\n' | uniq -d; printf 'a\\na\\nb\\n' | uniq -u; echo abcdef | head -c 3; echo abcdef | fold -w 4",
    'a\nb\nabcabcd\nef\n',
  ],
])('bash: %s', async (...[input, stdout, stderr = '', exitCode = 0]) => {
  expect(await new Bench().run(input)).toEqual({ stdout, stderr, exitCode });
});

// Each row is what BusyBox printed.
test.each<Row>([
  ['nope', '', 'sh: nope: not found\n', 127],
  [
    'cat nope; ls nope',
    '',
    "cat: can't open 'nope': No such file or directory\nls: nope: No such file or directory\n",
    1,
  ],
  ['echo a > /nope/f', '', "sh: can't create /nope/f: nonexistent directory\n", 1],
  ["echo {1..3} $((1+2)); echo -e 'a\\tb'", '{1..3} 3\na\tb\n'],
  ['a=(1 2)', '', 'sh: syntax error: unexpected "("\n', 2],
  ['[[ a == a ]] && echo yes; x=abc; echo ${x/b/-} ${x:1}', 'yes\na-c bc\n'],
  ['sleep 0.1; sleep x', '', "sleep: invalid number 'x'\n", 1],
  [
    'mkdir a; mkdir a; rm nope; touch nope/f; mv nope x; cp nope x',
    '',
    "mkdir: can't create directory 'a': File exists\nrm: can't remove 'nope': No such file or directory\ntouch: nope/f: No such file or directory\nmv: can't rename 'nope': No such file or directory\ncp: can't stat 'nope': No such file or directory\n",
    1,
  ],
  ["printf 'a b\\n' | wc; seq 3 | wc -l; printf 'a\\na\\n' | uniq -c", '        1         2         4\n3\n      2 a\n'],
  ['date -u -d @0; date -u -d @0 -Iseconds', 'Thu Jan  1 00:00:00 UTC 1970\n1970-01-01T00:00:00+00:00\n'],
  ["trap 'echo term; exit 0' TERM; (sleep 1; kill $$) & sleep 3 & wait", 'term\n'],
  ['set -u; echo $nope', '', 'sh: nope: parameter not set\n', 2],
  ['echo ${x:?missing}', '', 'sh: x: missing\n', 2],
  [
    'grep a nope; head nope; sed p nope',
    '',
    'grep: nope: No such file or directory\nhead: nope: No such file or directory\nsed: nope: No such file or directory\n',
    1,
  ],
  ['echo "a', '', 'sh: syntax error: unterminated quoted string\n', 2],
  ['for i in $(seq 1 2); do echo "$i: $(expr $i \\* 2)"; done', '1: 2\n2: 4\n'],
  ['echo $((1/0))', '', 'sh: divide by zero\n', 2],
])('busybox: %s', async (...[input, stdout, stderr = '', exitCode = 0]) => {
  expect(await new Bench('busybox').run(input)).toEqual({ stdout, stderr, exitCode });
});

test.each(['echo $(( $ x ))', 'echo $(( 1 + $ ))', 'x=abc; echo ${x:$}', 'echo $(( $x'])(
  'refuses the stray dollar in %s',
  async (script) => {
    expect(await new Bench().run(script)).toMatchObject({
      stdout: '',
      stderr: expect.stringContaining('syntax error'),
    });
  },
);

test('keeps a plain dollar that follows arithmetic', async () => {
  const { stdout } = await new Bench().run(`echo $((1 + 1)) | grep "2$"; echo 'a$' $ "\\$"`);
  expect(stdout).toBe('2\na$ $ $\n');
});
