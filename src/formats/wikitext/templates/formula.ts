import { literal, tableOf } from '../markup.ts';

const SYMBOLS = tableOf(`
  alpha=α beta=β gamma=γ delta=δ epsilon,varepsilon=ε theta=θ kappa=κ lambda=λ mu=μ nu=ν pi=π rho=ρ
  sigma=σ tau=τ phi,varphi=φ chi=χ psi=ψ omega=ω Gamma=Γ Delta=Δ Sigma,sum=Σ Omega=Ω infty=∞ times=×
  cdot=· pm=± le,leq=≤ ge,geq=≥ ne,neq=≠ approx=≈ in=∈ cup=∪ cap=∩ subset=⊂ to,rightarrow=→
  dots,ldots,cdots=… circ=∘ sqrt=√ sin=sin cos=cos log=log quad,left,right,mathrm,mathbf,text,rm=`);
const TOKEN = /\\([A-Za-z]+|.)|([_^])\s*(?:\{([^{}\\]*)\}|([^{\\\s]))|[^\\{}_^]+|./gs;

/** Short TeX as text, with its subscripts. Undefined for what needs typesetting, such as a fraction. */
export function formula(tex: string): string | undefined {
  let text = '';
  for (const [token, command, script, group, single] of tex.replace(/\s+/g, ' ').matchAll(TOKEN)) {
    if (script) {
      const tag = script === '_' ? 'sub' : 'sup';
      text += `<${tag}>${literal(group ?? single)}</${tag}>`;
    } else if (command) {
      const symbol = /^[{}%]$/.test(command)
        ? command
        : /^\W$/.test(command)
          ? ' '
          : SYMBOLS.get(command);
      if (symbol === undefined) return undefined;
      text += literal(symbol);
    } else if (token !== '{' && token !== '}') text += literal(token);
  }
  return text;
}
