// `onceform` is linked from this repository, where a second React sits beside it.
export default { resolve: { dedupe: ["react"] } };
