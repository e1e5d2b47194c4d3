# The words that ask where a change came from, and how a period went.

why: >-
  por que, porque, pq, por qual motivo, por qual razão, por que motivo, por que razão, qual o motivo,
  qual foi o motivo, qual é o motivo, qual a razão, qual a causa, qual foi a causa, motivo, o que explica,
  o que causou, o que provocou, o que fez, o que levou, o que puxou, quem puxou, de onde veio, de onde vem,
  a que se deve, explica, explique, explicar, o que houve, o que aconteceu

# What has happened, and so no present tense: "por que o frete aumenta?" asks for a rule.
moves:
  fall: >-
    caiu, caíram, caímos, cair, caindo, queda, diminuiu, diminuíram, diminuir, diminuindo, diminuição, baixou,
    baixaram, despencou, despencaram, recuou, recuaram, recuo, encolheu, encolheram, reduziu, redução, menor,
    menores, menos, baixo, baixa, baixos, baixas, fraco, fraca, fracos, fracas, abaixo
  rise: >-
    subiu, subiram, subir, subindo, alta, aumentou, aumentaram, aumentar, aumentando, aumento, cresceu,
    cresceram, crescemos, crescer, crescendo, crescimento, disparou, dispararam, dobrou, saltou, salto, maior,
    maiores, mais, alto, altos, altas, acima
  change: >-
    mudou, mudaram, mudança, variou, variaram, variação, oscilou, diferença, diferente, piorou, pioraram, piora,
    pior, piores, ruim, melhorou, melhoraram, melhora, melhor, melhores
# These describe anything ("o frete mais caro"), and tell of a change only with a period or after a figure.
loose_moves: >-
  menor, menores, menos, baixo, baixa, baixos, baixas, fraco, fraca, fracos, fracas, abaixo, maior, maiores, mais,
  alto, alta, altos, altas, acima, diferença, diferente, pior, piores, ruim, melhor, melhores

against: em relação, comparado, comparada, comparando, contra, frente, ante, versus, vs, que

# They add nothing to either question.
idle: >-
  e, mas, aí, então, afinal, me, diz, diga, conta, dá, dê, faz, faça, quero, queria, saber, sabe, você, pode,
  por favor, será, é que, foi, foram, ficou, ficaram, está, estão, anda, vem, tem, teve, tivemos, houve, tanto,
  tão, muito, assim, isso, disso, essa, esse, dessa, desse, esta, este, aconteceu, prosa, bom dia, boa tarde,
  boa noite, oi, olá, até agora, no geral
links: o, a, os, as, um, de, do, da, dos, das, em, no, na, nos, nas, ao, com, para, pra, entre, nosso, nossa

how: >-
  como foi, como foram, como fomos, como está, como estão, como estamos, como vai, como vão, como vamos, como anda,
  como andam, como tá, como é que foi, como é que está, como é que tá, como fechou, como fechamos, como terminou,
  como nos saímos, resumo, resuma, resume, balanço, panorama, visão geral
how_we_are: como fomos, como estamos, como vamos, como fechamos, como nos saímos, panorama, visão geral
how_it_ended: como foi, como foram, como fomos, como é que foi, como fechou, como fechamos, como terminou
the_firm: empresa, negócio, negócios, firma, números, resultado, resultados, indicadores, desempenho, a gente, nós
under_way: indo, sendo, geral
