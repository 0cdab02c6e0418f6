"""The operators that each backend's converter lacks. It declines a whole model for one of them.

It only steers the generator. A test holds it against the tables of the newest supported releases.
"""

NEITHER = """
    BlackmanWindow CenterCropPad Col2Im DeformConv Det HammingWindow HannWindow ImageDecoder
    LpNormalization MelWeightMatrix RegexFullMatch RotaryEmbedding STFT SequenceMap StringConcat
    StringNormalizer StringSplit TfIdfVectorizer
"""
RELAY = "AffineGrid GroupNormalization RMSNormalization"
RELAX = """
    Bernoulli Celu ConvInteger DFT GRU LSTM Loop Multinomial NegativeLogLikelihoodLoss QLinearConv
    QLinearMatMul RNN RandomNormal RandomNormalLike RandomUniform RandomUniformLike ReverseSequence
    Scan SoftmaxCrossEntropyLoss
"""

LACKING = {
    "Relay": frozenset(f"{NEITHER} {RELAY}".split()),
    "Relax": frozenset(f"{NEITHER} {RELAX}".split()),
}
