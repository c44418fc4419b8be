"""Answer requests on standard input with Lucene's own synonym parser and filter. A JVM needs a process to itself."""

import json
import sys

import jpype

jpype.startJVM("-XX:TieredStopAtLevel=1", classpath=sys.argv[1:], convertStrings=True)
analysis = jpype.JPackage("org").apache.lucene.analysis
StringReader = jpype.JClass("java.io.StringReader")


def analyzer(tokenizer):
    if tokenizer == "whitespace":
        return analysis.core.WhitespaceAnalyzer()
    if tokenizer.endswith("Analyzer"):  # a language's own, such as ja.JapaneseAnalyzer
        return jpype.JClass(f"org.apache.lucene.analysis.{tokenizer}")()
    # Elasticsearch's and OpenSearch's default, which Lucene's own factory does not share.
    settings = ["discardCompoundToken", "false"] if tokenizer == "japanese" else []
    builder = analysis.custom.CustomAnalyzer.builder().withTokenizer(tokenizer, jpype.JArray(jpype.JString)(settings))
    return builder.addTokenFilter("lowercase", jpype.JArray(jpype.JString)(0)).build()


def terms(stream):
    term = stream.addAttribute(analysis.tokenattributes.CharTermAttribute)
    stream.reset()
    found = []
    while stream.incrementToken():
        found.append(str(term.toString()))
    stream.end()
    stream.close()
    return " ".join(found)


for line in sys.stdin:
    tokenizer, synonyms, texts = json.loads(line)
    words = analyzer(tokenizer)
    parser = analysis.synonym.SolrSynonymParser(True, True, words)
    try:
        parser.parse(StringReader(synonyms))
    except jpype.JException as error:
        print(json.dumps(f"rejected: {error} {error.getCause()}"), flush=True)
        continue
    mapping = parser.build()
    streams = (analysis.synonym.SynonymGraphFilter(words.tokenStream("text", text), mapping, False) for text in texts)
    print(json.dumps([terms(stream) for stream in streams]), flush=True)
