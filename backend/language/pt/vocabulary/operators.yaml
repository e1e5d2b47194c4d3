# The words for a second stage. Each phrase is also a cue, of the kind that its section names.
change:
  rise: >-
    cresceu, cresceram, crescemos, crescimento, cresce, crescendo, aumentou, aumentaram, aumento, subiu, subiram,
    alta de, melhorou, melhoraram, avançou, avançaram, a mais
  fall: >-
    caiu, caíram, caímos, caindo, queda, quedas, diminuiu, diminuíram, redução, recuou, recuaram, piorou, pioraram,
    encolheu, encolheram, a menos
  growth: variação, variou, variaram, evoluiu, evoluíram, mudou, mudaram
  difference: diferença
comparison:
  versus: >-
    compara, compare, comparar, comparando, comparação, comparado, comparada, comparados, comparadas, comparativo,
    em relação, em comparação, com relação, versus, vs, x, contra, frente a, frente ao, ante
running:
  accumulated: acumulado, acumulada, acumulados, acumuladas, acumulando, acumula
  moving: média móvel, médias móveis
pareto:
  abc: curva abc, classificação abc, análise abc, abc, pareto
the_average:
  above: >-
    acima da média, acima dessa média, mais que a média, mais do que a média, maior que a média, maior do que a média,
    maiores que a média, superior a média, superiores a média, superam a média, passam da média
  below: >-
    abaixo da média, abaixo dessa média, menos que a média, menos do que a média, menor que a média, menor do que a média,
    menores que a média, inferior a média, inferiores a média
  than: que a média, do que a média
place:
  "2": segundo, segunda, 2o, 2a, vice, segundo lugar, segundo colocado, segunda colocada
  "3": terceiro, terceira, 3o, 3a, terceiro lugar, terceiro colocado, terceira colocada
  "4": quarto, 4o, quarto lugar
  "5": quinto, 5o, quinto lugar
previous:
  previous: passado, passada, anterior
