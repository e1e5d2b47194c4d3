# How to give a name its accents back, so that it is read and spoken as Portuguese.

# Endings that take them in nearly every word.
endings: >-
  ção, ão, ência, ância, ença, ança, ário, ório, ônio, ício, êmio, ável, ível, úvel, lógico, lógica, ático,
  ática, ítico, ítica, ístico, ística, ômico, ômica, ônico, ônica, étrico, étrica, ífico, ífica, áfico, ômetro,
  itária, entária, utária, ínio, luído, luída, buído, buída, ógrafo, ólogo, óloga
exceptions: alavanca, branca, banca, franca, tranca, penca, encrenca, confeitaria

# Words that neither concepts.yaml nor english.yaml has.
words: >-
  acadêmico, açougue, açúcar, aéreo, agrícola, alíquota, almoço, aritmética, auxílio, árvore, âmbito, ângulo,
  balança, baú, básico, bebê, botânico, cabeça, cálculo, câmara, câmbio, câmera, cerâmica, cédula, científico,
  círculo, cláusula, clínico, colégio, comércio, condômino, consórcio, contábil, conteúdo, cômodo, cônjuge,
  crítico, crônico, currículo, década, déficit, diâmetro, didático, diferença, difícil, dígito, dívida,
  dízimo, domínio, dúvida, eficácia, esforço, espaço, específico, estatística, estágio, estético, estratégia,
  estúdio, etário, fábrica, fácil, físico, força, fórmula, fórum, gás, genérico, gráfica, gráfico, grão,
  hábito, hidráulico, hipótese, hídrico, indústria, inglês, intérprete, índice, íntegra, júnior, lançado,
  lâmina, lâmpada, legítimo, líder, louça, lógico, maço, março, máscara, máxima, mãe, média, mérito, métrica,
  mídia, mínima, módulo, móvel, múltiplo, náutico, negócio, núcleo, óbito, óleo, óptica, órgão, ótica, ônibus,
  parâmetro, pátio, pecuária, perícia, período, petróleo, plástico, polícia, política, pós, praça, prática,
  presença, pré, prédio, prévio, princípio, própria, próprio, prótese, público, química, químico, rádio,
  rápido, reforço, réplica, rodízio, rótulo, saúde, século, sêmen, sênior, símbolo, síndico, síntese, sítio,
  sólido, subsídio, superfície, tábua, táxi, terço, térmico, térreo, tênis, típico, tópico, tráfego,
  triângulo, troféu, túnel, última, única, útil, vácuo, válido, válvula, véspera, vídeo, vínculo, vírus,
  vítima
