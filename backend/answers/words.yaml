# The verbs that an answer gives back, each with its form after "a gente".
verbs: {
  faturamos: faturou, vendemos: vendeu, gastamos: gastou, pagamos: pagou, recebemos: recebeu, compramos: comprou,
  arrecadamos: arrecadou
}

# What a sum is called, after each of these words.
revenue: {
  faturamento: faturamento, faturamos: faturamento, faturou: faturamento, faturaram: faturamento,
  vendemos: faturamento, receita: receita
}

# In the name of a table, these tell of the file that it came from.
file_words: [export, exportacao, extracao, planilha, sheet, dados, dataset, relatorio, copia, backup, csv]

# The rest are the words by which a model's wording is judged.
hedges:
  about: cerca de, aproximadamente, em torno de, por volta de, perto de, uns, umas, about, around, roughly, approximately
  over: mais de, acima de, superior a, over, more than, above
  under: menos de, abaixo de, inferior a, quase, under, less than, fewer than, below, almost, nearly

negations: não, nenhum, nenhuma, ninguém, nada, nunca, sem, not, none, never, without, isnt, arent, didnt, dont, doesnt
english_negations: "no"

# True only of an empty result, or of a count of zero.
denials: >-
  não encontrei, não encontramos, não foi encontrado, não foi encontrada, não foram encontrados,
  não foram encontradas, não há, não existe, não existem, não consta, there is no, there are no, no data

# True of no result.
refusals: >-
  não consegui, não consigo, não sei, não posso, não tenho, não foi possível, não é possível, desculpe, lamento,
  cannot, cant, could not, couldnt, unable, dont know, do not know, sorry, no information

# They name something, though in lower case.
lower_case_names: dólar, dólares, euro, euros, dollar, dollars, dobro, triplo, metade, dezenas, centenas, milhares, dúzia

# A capital at the start of a sentence does not make a name of these.
openers: >-
  o, a, os, as, um, uma, no, na, nos, nas, em, de, do, da, dos, das, ao, aos, com, sem, por, para, pelo, pela, entre,
  até, desde, durante, e, é, há, são, foi, foram, era, tem, têm, temos, tivemos, teve, houve, existe, existem, está,
  estão, nós, você, vocês, ele, ela, eles, elas, seu, sua, nosso, nossa, nossos, nossas, esse, essa, esses, essas,
  este, esta, estes, estas, isso, nesse, nessa, neste, nesta, desses, dessas, aqui, segue, seguem, veja, hoje,
  atualmente, agora, depois, já, logo, também, apenas, só, somente, cerca, aproximadamente, quase, mais, menos, sim,
  não, nenhum, nenhuma, claro, certo, olá, oi, bom, boa, prezado, prezada, segundo, conforme, considerando, encontrei,
  encontramos, identifiquei, registramos, total, resultado, resposta, quem, se, posso, qualquer, obrigado, r$,
  the, there, we, you, it, its, they, this, that, these, those, in, on, at, of, for, from, with, by, an, our, your,
  here, yes, based, according, currently, about, around, only, i, next, then, overall, result

english_numbers: {
  two: dois, three: três, four: quatro, five: cinco, six: seis, seven: sete, eight: oito, nine: nove, ten: dez,
  eleven: onze, twelve: doze, thirteen: treze, fourteen: catorze, fifteen: quinze, sixteen: dezesseis,
  seventeen: dezessete, eighteen: dezoito, nineteen: dezenove, twenty: vinte, thirty: trinta, forty: quarenta,
  fifty: cinquenta, sixty: sessenta, seventy: setenta, eighty: oitenta, ninety: noventa, hundred: cem, thousand: mil,
  million: milhões, billion: bilhões
}
