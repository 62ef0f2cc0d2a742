import { Transport } from '../../../lib/cluster/api/transport';
import { connect } from '../../../lib/cluster/connect';

// A program, since Jest cannot load the client, an ES module. It makes each call in its environment, and prints the answers.

async function call({ env, flags, typed, times = 1 }) {
  const outer = { ...process.env };
  Object.assign(process.env, env);
  try {
    const connection = await connect(flags);
    const { client, config } = connection;
    if (typed) return JSON.parse((await config.makeApiClient(client.VersionApi).getCode()).gitVersion);
    const transport = new Transport(connection);
    const ask = () => transport.send({ method: 'GET', path: '/version' });
    const [answer] = await Promise.all(Array.from({ length: times }, ask));
    return JSON.parse(JSON.parse(answer).gitVersion);
  } catch (error) {
    return { error: error.message };
  } finally {
    for (const name of Object.keys(env)) Reflect.deleteProperty(process.env, name);
    Object.assign(process.env, outer);
  }
}

void (async () => {
  const answers = [];
  for (const each of JSON.parse(process.argv[2])) answers.push(await call(each));
  process.stdout.write(JSON.stringify(answers), () => process.exit());
})();
