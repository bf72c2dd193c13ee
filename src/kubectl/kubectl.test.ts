import { beforeAll, expect, test } from 'vitest';
import { Headless } from '../workstation/headless';

type Row = [input: string, stdout: string, stderr?: string, exitCode?: number];

const OBJECT = {
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name: 'a' },
  spec: {
    ports: [{ name: 'http', port: 80 }, { name: 'dns', port: 53, udp: true }, { port: 9100 }],
    'a.b/c': 'd',
    ratio: 0.5,
    none: null,
    empty: {},
    html: '<é>',
  },
};

let lab: Headless;
const print = (format: string) =>
  lab.run(`kubectl patch --local -f object.json --type=merge -p {} -o '${format.replaceAll("'", "'\\''")}'`);

beforeAll(async () => {
  lab = await Headless.create();
  lab.workstation.fs.write(`${lab.workstation.home}/object.json`, JSON.stringify(OBJECT));
});

// Each row of these tables is what kubectl v1.34.3 printed.
test.each<Row>([
  ['jsonpath={.spec.ports[*].port}', '80 53 9100'],
  ['jsonpath={.spec.ports[-1:]}{.spec.ports[0:3:2].port}', '{"port":9100}80 9100'],
  ["jsonpath={.spec.ports[0,1]['name','port']}", 'http dns 80 53'],
  [
    'jsonpath={.spec.ports[?(@.port>53)].port}|{.spec.ports[?(@.udp)].name}|{.spec.ports[?(@.name!="dns")].port}',
    '80 9100|dns|80',
  ],
  ['jsonpath={range .spec.ports[*]}{.name}{"\\t"}{.port}{"\\n"}{end}', 'http\t80\ndns\t53\n\t9100\n'],
  ["jsonpath={..port} {.spec.a\\.b/c} {.spec['a\\.b/c']} {$.kind}", '80 53 9100 d d Service'],
  ['jsonpath={.spec.ratio} {.spec.none} {.spec.empty} {.spec.html} {.spec.nope}', '0.5 null {} <é> '],
  ['jsonpath=.kind', '.kind'],
  [
    'jsonpath={.spec.ports[5]}',
    '',
    'error: error executing jsonpath "{.spec.ports[5]}": Error executing template: array index out of bounds: index 5, length 3. Printing more information for debugging the template:\n\ttemplate was:\n\t\t{.spec.ports[5]}\n\tobject given to jsonpath engine was:\n\t\tmap[string]interface {}{"apiVersion":"v1", "kind":"Service", "metadata":map[string]interface {}{"name":"a"}, "spec":map[string]interface {}{"a.b/c":"d", "empty":map[string]interface {}{}, "html":"<é>", "none":interface {}(nil), "ports":[]interface {}{map[string]interface {}{"name":"http", "port":80}, map[string]interface {}{"name":"dns", "port":53, "udp":true}, map[string]interface {}{"port":9100}}, "ratio":0.5}}\n\n\n',
    1,
  ],
  [
    'jsonpath={.spec.ports[?(@.port=="80")]}',
    '',
    'error: error executing jsonpath "{.spec.ports[?(@.port==\\"80\\")]}": Error executing template: incompatible types for comparison. Printing more information for debugging the template:\n\ttemplate was:\n\t\t{.spec.ports[?(@.port=="80")]}\n\tobject given to jsonpath engine was:\n\t\tmap[string]interface {}{"apiVersion":"v1", "kind":"Service", "metadata":map[string]interface {}{"name":"a"}, "spec":map[string]interface {}{"a.b/c":"d", "empty":map[string]interface {}{}, "html":"<é>", "none":interface {}(nil), "ports":[]interface {}{map[string]interface {}{"name":"http", "port":80}, map[string]interface {}{"name":"dns", "port":53, "udp":true}, map[string]interface {}{"port":9100}}, "ratio":0.5}}\n\n\n',
    1,
  ],
  ['jsonpath={.spec.ports[a]}', '', 'error: error parsing jsonpath {.spec.ports[a]}, invalid array index a\n', 1],
  ['jsonpath={.kind', '', 'error: error parsing jsonpath {.kind, unclosed action\n', 1],
  [
    'jsonpath={end}',
    '',
    'error: error executing jsonpath "{end}": Error executing template: not in range, nothing to end. Printing more information for debugging the template:\n\ttemplate was:\n\t\t{end}\n\tobject given to jsonpath engine was:\n\t\tmap[string]interface {}{"apiVersion":"v1", "kind":"Service", "metadata":map[string]interface {}{"name":"a"}, "spec":map[string]interface {}{"a.b/c":"d", "empty":map[string]interface {}{}, "html":"<é>", "none":interface {}(nil), "ports":[]interface {}{map[string]interface {}{"name":"http", "port":80}, map[string]interface {}{"name":"dns", "port":53, "udp":true}, map[string]interface {}{"port":9100}}, "ratio":0.5}}\n\n\n',
    1,
  ],
  ['jsonpath=', '', 'error: template format specified but no template given\n', 1],
  ['jsonpath-as-json={.spec.ports[*].name}', '[\n    "http",\n    "dns"\n]\n'],
  ['go-template={{range $i, $p := .spec.ports}}{{if $i}},{{end}}{{$p.name}}{{end}}', 'http,dns,<no value>'],
  [
    'go-template={{index .spec "a.b/c"}} {{len .spec.ports}} {{.spec.empty}} {{index .spec.ports 0}}',
    'd 3 map[] map[name:http port:80]',
  ],
  [
    'go-template={{range .spec.ports}}{{if and .name (gt .port 60)}}web{{else if .udp}}udp{{else}}-{{end}} {{end}}',
    'web udp - ',
  ],
  [
    'go-template={{with .spec.none}}a{{else}}b{{end}}  {{- .kind | printf "%-4d|%.2f|%12q" 7 0.5}}',
    'b7   |0.50|   "Service"',
  ],
  [
    'go-template={{printf "%-6s|%4d|%v" .kind 7 .spec.ratio}} {{"YQ==" | base64decode}} {{not (eq .kind "x" "Service")}}',
    'Service|   7|0.5 a false',
  ],
  ['go-template={{range $k, $v := .metadata}}{{$k}}={{$v}};{{end}}', 'name=a;'],
  [
    'go-template={{nope}}',
    '',
    'error: error parsing template {{nope}}, template: output:1: function "nope" not defined\n',
    1,
  ],
  [
    'go-template={{if .kind}}',
    '',
    'error: error parsing template {{if .kind}}, template: output:1: unexpected EOF\n',
    1,
  ],
  ['name', 'service/a\n'],
  [
    'yaml',
    'apiVersion: v1\nkind: Service\nmetadata:\n  name: a\nspec:\n  a.b/c: d\n  empty: {}\n  html: <é>\n  none: null\n  ports:\n  - name: http\n    port: 80\n  - name: dns\n    port: 53\n    udp: true\n  - port: 9100\n  ratio: 0.5\n',
  ],
  [
    'YAML',
    'apiVersion: v1\nkind: Service\nmetadata:\n  name: a\nspec:\n  a.b/c: d\n  empty: {}\n  html: <é>\n  none: null\n  ports:\n  - name: http\n    port: 80\n  - name: dns\n    port: 53\n    udp: true\n  - port: 9100\n  ratio: 0.5\n',
  ],
  [
    'wide',
    '',
    'error: unable to match a printer suitable for the output format "wide", allowed formats are: go-template,go-template-file,json,jsonpath,jsonpath-as-json,jsonpath-file,name,template,templatefile,yaml\n',
    1,
  ],
])('-o %s', async (...[input, stdout, stderr = '', exitCode = 0]) => {
  expect(await print(input)).toEqual({ stdout, stderr, exitCode });
});

test.each<Row>([
  ['create ns a --dry-run=client -oname', 'namespace/a\n'],
  ['create ns a --dry-run=client -o=name', 'namespace/a\n'],
  ['--output name create --dry-run=client ns a', 'namespace/a\n'],
  [
    'create ns a --dry-run client',
    '',
    "error: exactly one NAME is required, got 2\nSee 'kubectl create namespace -h' for help and examples\n",
    1,
  ],
  [
    'create ns a --dry-run=maybe',
    '',
    'error: Invalid dry-run value (maybe). Must be "none", "server", or "client".\n',
    1,
  ],
  ['create ns a --dry-run=client -o json -o name', 'namespace/a\n'],
  ['create ns a --dry-run=client --save-config=false -o name', 'namespace/a\n'],
  [
    'create ns a --save-config=perhaps',
    '',
    'error: invalid argument "perhaps" for "--save-config" flag: strconv.ParseBool: parsing "perhaps": invalid syntax\nSee \'kubectl create namespace --help\' for usage.\n',
    1,
  ],
  [
    'create ns a --dryrun=client',
    '',
    "error: unknown flag: --dryrun\nSee 'kubectl create namespace --help' for usage.\n",
    1,
  ],
  [
    'create ns a -z',
    '',
    "error: unknown shorthand flag: 'z' in -z\nSee 'kubectl create namespace --help' for usage.\n",
    1,
  ],
  [
    'create ns a -output name --dry-run=client',
    '',
    "error: exactly one NAME is required, got 2\nSee 'kubectl create namespace -h' for help and examples\n",
    1,
  ],
  [
    'create ns a ---output',
    '',
    "error: bad flag syntax: ---output\nSee 'kubectl create namespace --help' for usage.\n",
    1,
  ],
  [
    'create ns a --output',
    '',
    "error: flag needs an argument: --output\nSee 'kubectl create namespace --help' for usage.\n",
    1,
  ],
  [
    'create ns a -o',
    '',
    "error: flag needs an argument: 'o' in -o\nSee 'kubectl create namespace --help' for usage.\n",
    1,
  ],
  ['create deploy a --image=x,y --image z --dry-run=client -o jsonpath={..containers[*].name}', 'x y z'],
  [
    'create deploy a --image=x --replicas=two',
    '',
    'error: invalid argument "two" for "-r, --replicas" flag: strconv.ParseInt: parsing "two": invalid syntax\nSee \'kubectl create deployment --help\' for usage.\n',
    1,
  ],
  ['create deploy a --image=x -r3 --dry-run=client -o jsonpath={.spec.replicas}', '3'],
  ['create deploy a --image=x --dry-run=client -o jsonpath={..command} -- sleep --help', '["sleep","--help"]'],
  ['create deploy a', '', 'error: required flag(s) "image" not set\n', 1],
  ['create cm a --from-literal=a=1,b=2 --dry-run=client -o jsonpath={.data}', '{"a":"1,b=2"}'],
  [
    'create service nodeport a --tcp=80:8080 --node-port=30080 --dry-run=client -o yaml',
    'apiVersion: v1\nkind: Service\nmetadata:\n  labels:\n    app: a\n  name: a\nspec:\n  ports:\n  - name: 80-8080\n    nodePort: 30080\n    port: 80\n    protocol: TCP\n    targetPort: 8080\n  selector:\n    app: a\n  type: NodePort\nstatus:\n  loadBalancer: {}\n',
  ],
  [
    'wait --timeout=5',
    '',
    'error: invalid argument "5" for "--timeout" flag: time: missing unit in duration "5"\nSee \'kubectl wait --help\' for usage.\n',
    1,
  ],
  [
    'delete pod a --grace-period=1s',
    '',
    'error: invalid argument "1s" for "--grace-period" flag: strconv.ParseInt: parsing "1s": invalid syntax\nSee \'kubectl delete --help\' for usage.\n',
    1,
  ],
  ['logs a --tail', '', "error: flag needs an argument: --tail\nSee 'kubectl logs --help' for usage.\n", 1],
  [
    'get pods -A=maybe',
    '',
    'error: invalid argument "maybe" for "-A, --all-namespaces" flag: strconv.ParseBool: parsing "maybe": invalid syntax\nSee \'kubectl get --help\' for usage.\n',
    1,
  ],
  ['lable', '', 'error: unknown command "lable" for "kubectl"\n\nDid you mean this?\n\tlabel\n', 1],
])('kubectl %s', async (...[input, stdout, stderr = '', exitCode = 0]) => {
  expect(await lab.run(`kubectl ${input}`)).toEqual({ stdout, stderr, exitCode });
});
