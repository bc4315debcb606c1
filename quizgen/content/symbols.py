"""Characters and the TeX commands for them, for going either way."""

_GREEK = (
    "αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu "
    "νnu ξxi πpi ρrho σsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta "
    "ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega"
)
_SIGNS = (
    "≈approx ≤le ≥ge ≠ne ≡equiv ∈in ∉notin ⊂subset ⊆subseteq ∪cup ∩cap ∅emptyset ∞infty ∑sum "
    "∏prod ∫int ∂partial ∇nabla ∝propto ∼sim ⇒Rightarrow ⇔iff →to ←gets ↔leftrightarrow ∓mp "
    "∀forall ∃exists ∧land ∨lor ⊕oplus ⊤top ⊥perp ⌈lceil ⌉rceil ⌊lfloor ⌋rfloor ⋅cdot ℓell "
    "√surd ✓checkmark ⇌rightleftharpoons ⇄rightleftarrows ∠angle ∥parallel ∴therefore ≅cong "
    "≪ll ≫gg ⊃supset ⊇supseteq ℏhbar"
)

COMMANDS: dict[str, str] = {entry[0]: entry[1:] for entry in f"{_GREEK} {_SIGNS}".split()}
"""Characters that TeX's text fonts lack, with the name of each in mathematics."""

SUPERSCRIPTS = dict(zip("0123456789+−()nitT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵗᵀ", strict=True))
SUBSCRIPTS = dict(zip("0123456789+−()ijknt", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ᵢⱼₖₙₜ", strict=True))
TYPED_SUBSCRIPTS = SUBSCRIPTS | dict(zip("aehlmopsx", "ₐₑₕₗₘₒₚₛₓ", strict=True))
"""With those that too few fonts have for them to be written unasked."""
