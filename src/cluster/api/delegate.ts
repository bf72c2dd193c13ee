import type { Api } from './types';

/** An API that answers as `api` does, but for the methods given. */
export function delegate(api: Api, methods: Partial<Api>): Api {
  return {
    resources: api.resources.bind(api),
    get: api.get.bind(api),
    list: api.list.bind(api),
    byUid: api.byUid.bind(api),
    podsOn: api.podsOn.bind(api),
    ownedBy: api.ownedBy.bind(api),
    create: api.create.bind(api),
    update: api.update.bind(api),
    patch: api.patch.bind(api),
    delete: api.delete.bind(api),
    evict: api.evict.bind(api),
    bind: api.bind.bind(api),
    replaceAll: api.replaceAll.bind(api),
    watch: api.watch.bind(api),
    ...methods,
  };
}
