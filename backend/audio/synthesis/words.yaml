# How written forms are said in Brazil. Lists are separated by commas.

letters: {
  a: á, b: bê, c: cê, d: dê, e: é, f: éfe, g: gê, h: agá, i: i, j: jota, k: cá, l: éle, m: ême, "n": êne,
  o: ó, p: pê, q: quê, r: érre, s: ésse, t: tê, u: u, v: vê, w: dáblio, x: xis, "y": ípsilon, z: zê
}

# Each unit's singular and plural.
currencies:
  R$: real, reais
  US$: dólar, dólares
  U$: dólar, dólares
  $: dólar, dólares
  €: euro, euros
  £: libra, libras
units:
  "%": por cento, por cento
  p.p.: ponto percentual, pontos percentuais
  mg: miligrama, miligramas
  g: grama, gramas
  kg: quilo, quilos
  Kg: quilo, quilos
  KG: quilo, quilos
  t: tonelada, toneladas
  ton: tonelada, toneladas
  mm: milímetro, milímetros
  cm: centímetro, centímetros
  m: metro, metros
  km: quilômetro, quilômetros
  Km: quilômetro, quilômetros
  KM: quilômetro, quilômetros
  m²: metro quadrado, metros quadrados
  m2: metro quadrado, metros quadrados
  km²: quilômetro quadrado, quilômetros quadrados
  m³: metro cúbico, metros cúbicos
  m3: metro cúbico, metros cúbicos
  ha: hectare, hectares
  ml: mililitro, mililitros
  mL: mililitro, mililitros
  l: litro, litros
  L: litro, litros
  ms: milissegundo, milissegundos
  s: segundo, segundos
  seg: segundo, segundos
  min: minuto, minutos
  h: hora, horas
  hs: hora, horas
  un: unidade, unidades
  x: vez, vezes
  W: watt, watts
  kW: quilowatt, quilowatts
  kWh: quilowatt-hora, quilowatts-hora
  MB: megabyte, megabytes
  GB: gigabyte, gigabytes
  °C: grau Celsius, graus Celsius
  ºC: grau Celsius, graus Celsius
  °: grau, graus
scales:
  mil: mil, mil
  mi: milhão, milhões
  bi: bilhão, bilhões
  tri: trilhão, trilhões

# Whatever their case. A point after one of these does not end the sentence by itself.
abbreviations:
  al.: alameda
  apto.: apartamento
  aprox.: aproximadamente
  art.: artigo
  av.: avenida
  cia.: companhia
  cód.: código
  depto.: departamento
  dr.: doutor
  dra.: doutora
  eng.: engenheiro
  etc.: etcétera
  ex.: exemplo
  ind.: indústria
  jr.: júnior
  ltda.: limitada
  ltda: limitada
  máx.: máximo
  mín.: mínimo
  n.º: número
  nº: número
  n°: número
  obs.: observação
  p. ex.: por exemplo
  pág.: página
  prof.: professor
  profa.: professora
  qtd.: quantidade
  ref.: referência
  rod.: rodovia
  s.a.: ésse á
  s/a: ésse á
  s/n: sem número
  e/ou: e ou
  sr.: senhor
  sra.: senhora
  srta.: senhorita
  sta.: santa
  sto.: santo
  tel.: telefone
  vs.: versus
unsaid_abbreviations: com., transp., inc., co., corp., mr., mrs., ms., e.g., i.e.
# After an abbreviation or an initial, one of these starts a new sentence.
openers: >-
  A, As, O, Os, Um, Uma, Ele, Ela, Eles, Elas, Esse, Essa, Este, Esta, Isso, Seu, Sua, Há, São, É, Foi, Foram, Não,
  Em, No, Na, Nos, Nas, Entre, Para, Por, Já, Mas, Também, Depois, Atenção, Encontrei, Considerei, Você, Qual, Quer,
  The, There, It, I, Note

symbols: {
  "&": e, "+": mais, "=": igual a, "<=": menor ou igual a, ">=": maior ou igual a, "≤": menor ou igual a,
  "≥": maior ou igual a, "<": menor que, ">": maior que, "×": vezes, "÷": dividido por, "%": por cento,
  "@": arroba, "§": parágrafo, "≈": cerca de, "R$": reais, "US$": dólares, "€": euros
}
separators: {".": ponto, "/": barra, "-": traço, "_": traço, "@": arroba, ":": ",", ",": ","}

# Capitals that the rule for short words would get wrong.
said_as_words: >-
  DE, DA, DO, EM, NO, NA, AO, OU, UM, EU, JÁ, HÁ, SÓ, SÁ, ZÉ, OK, CEP, CIF, FOB, PIB, TED, DOC, WEB,
  TOP, KIT, NET, TECH, LOG, APP, SHOP, CLUB, BANK, FOOD, FAST
spelled_out: IPI, EUA, CEO, EPI, API
# These seldom stand for anything else, as PE does for "pendente".
unmistakable_states: SP, RJ, MG, RS, DF, RN, PB, BA

# Where the ending misleads.
feminine: >-
  vez, mãe, mulher, lei, noite, tarde, base, filial, foto, moto, frase, parte, fonte, lista, revista, entrevista,
  pista, análise, sede, reunião, opinião, questão, sugestão, matriz, capital, regional, estante, árvore
masculine: sofá, crachá, alvará, planeta, atleta, pediatra, terapeuta, sintoma, diploma, esquema, coração
# Adjectives that hide the gender of the noun after them.
genderless: maiores, menores, melhores, piores, principais, grandes, diferentes
# Words after a number that it does not count.
not_counted: >-
  a, as, à, às, da, das, na, nas, pela, pelas, para, pra, contra, uma, umas, essa, essas, esta, estas, ela, elas,
  sua, suas, cada, toda, todas, ainda, agora, nunca, acima, apenas, mas, já, há, lá, era, está, estava, havia,
  tinha, fica, custa, pesa, soma, continua, representa, ocupa, lidera, consta, são, estão, não, então,
  os, aos, dos, nos, pelos, mais, menos, depois, antes, após, atrás

portuguese: >-
  o, os, de, da, dos, das, em, na, nos, nas, um, uma, é, são, há, foi, não, que, com, por, para, e, se, você, ao,
  mais, olá, tem, resultado
english: >-
  the, is, are, was, were, of, and, in, to, with, there, that, this, these, you, not, have, has, it, found, what,
  can, could, from, by, hello, result, results, how, please, yes, your, we
table_notice: {pt-br: A tabela está no texto., en-us: The table is in the text.}
