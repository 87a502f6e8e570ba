/** An allow-list, because a credential can have any name. These tell programs where they and their packages are. */
const KNOWN = new RegExp(
  `^(?:${[
    "PATH|HOME|USER|LOGNAME|SHELL|LANG|LC_\\w+|TZ|TMPDIR|TEMP|TMP|CI|XDG_(?:CACHE|CONFIG|DATA)_HOME",
    "SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|PATHEXT|USERPROFILE|APPDATA|LOCALAPPDATA|PROGRAMFILES|PROGRAMDATA",
    "VIRTUAL_ENV|CONDA_PREFIX|PYTHONPATH|PYENV_ROOT|NVM_DIR|CARGO_HOME|RUSTUP_HOME|GOPATH|GOROOT|JAVA_HOME",
    "CC|CXX|LD_LIBRARY_PATH|CUDA_HOME|CUDA_VISIBLE_DEVICES|SSL_CERT_FILE|NODE_EXTRA_CA_CERTS",
  ].join("|")})$`,
  "i",
);

const CREDENTIAL = /(?:^|_)(?:TOKEN|SECRET|PASSWORD|PASSWD|KEY|APIKEY|CREDENTIALS?)(?:_|$)/i;

export function isCredential(name: string): boolean {
  return CREDENTIAL.test(name);
}

/** What a gate may see of our environment. It runs the change's code, so no setting lets a credential through. */
export function commandEnvironment(environment: NodeJS.ProcessEnv, passed: string[]): NodeJS.ProcessEnv {
  const kept = Object.entries(environment).filter(
    ([name]) => (KNOWN.test(name) || passed.includes(name)) && !isCredential(name),
  );
  return { ...Object.fromEntries(kept), NO_COLOR: "1" };
}
